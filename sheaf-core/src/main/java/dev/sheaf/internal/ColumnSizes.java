package dev.sheaf.internal;

import dev.sheaf.internal.encoding.ByteEncoding;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.DoubleEncoding;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.StringEncoding;
import dev.sheaf.internal.frame.BytesSource;
import dev.sheaf.internal.frame.DoubleSource;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.Decoder;
import dev.sheaf.internal.graph.FieldPaths;
import dev.sheaf.internal.graph.ReadObserver;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.Site;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.WeakHashMap;

/** Adds up the bytes of the columns that a decoder reads, by their paths in the record. */
public final class ColumnSizes implements ReadObserver {
  /**
   * Names a column.
   *
   * @param path the way to it, such as {@code Order.items[].price}
   * @param content the type that it holds, numbered where that takes several columns; or {@code
   *     (class)} for the column that says which class each value has, or that it is null
   */
  public record Column(String path, String content) {}

  /** The name of each column. The keys are weak, because a decoder may drop its columns. */
  private final Map<Source, Column> names = new WeakHashMap<>();

  private final Map<Site, Integer> ownColumns = new WeakHashMap<>();
  private final Map<Column, Map<String, Long>> bytes = new LinkedHashMap<>();

  /** Starts to watch a decoder that has read nothing yet. */
  public ColumnSizes(Decoder decoder) {
    decoder.observe(this);
    decoder.frame().beforeUnpacking(this::count);
  }

  /** The bytes of each column by encoding, in the order in which the columns were met. */
  public Map<Column, Map<String, Long>> bytesByEncoding() {
    return Collections.unmodifiableMap(bytes);
  }

  @Override
  public void noteColumn(Site site, Source column) {
    int number = ownColumns.merge(site, 1, Integer::sum);
    String type = nameOf(site.codec);
    names.put(
        column, new Column(pathOf(site.address, type), number > 1 ? type + " #" + number : type));
  }

  /** Renames the column that was just noted after the field that it holds. */
  @Override
  public void noteField(Site site, Plan.Field field, Source column) {
    if (field.kind() != Kind.REFERENCE) {
      ownColumns.merge(site, -1, Integer::sum);
      String path = pathOf(site.address, nameOf(site.codec)) + "." + field.name();
      names.put(column, new Column(path, field.kind().javaType().getSimpleName()));
    }
  }

  private void count(Source column, ByteSource section) {
    Column name = nameOf(column);
    long size = section.remaining();
    bytes
        .computeIfAbsent(name, key -> new TreeMap<>())
        .merge(encodingOf(column, section), size, Long::sum);
  }

  private Column nameOf(Source column) {
    if (column instanceof ReadPlace place) {
      return new Column(pathOf(place.address, "(record)"), "(class)");
    }
    Source owner = column.owner();
    if (owner == null) {
      return Objects.requireNonNull(names.get(column));
    }
    return new Column(
        nameOf(owner).path, owner instanceof ReadPlace ? "(reference)" : "(long text)");
  }

  private static String encodingOf(Source column, ByteSource section) {
    if (column instanceof BytesSource) {
      return ByteEncoding.NAMES.get(section.getCount(ByteEncoding.NAMES.size() - 1));
    }
    section.getUnsigned(); // The number of values.
    if (section.remaining() == 0) {
      return "constant"; // A place that holds one class.
    }
    int code = section.getByte();
    List<String> encodings =
        column instanceof StringSource
            ? StringEncoding.NAMES
            : column instanceof DoubleSource ? DoubleEncoding.NAMES : LongEncoding.NAMES;
    return encodings.get(ByteSource.checkCount(code, encodings.size() - 1));
  }

  private static String pathOf(Site.Address address, String root) {
    Site holder = address.holder();
    return holder == null ? root : pathOf(holder.address, nameOf(holder.codec)) + address.step();
  }

  private static String nameOf(Codec codec) {
    Plan plan = codec.plan();
    return FieldPaths.shortName(plan == null ? codec.type().getTypeName() : plan.typeName());
  }
}
