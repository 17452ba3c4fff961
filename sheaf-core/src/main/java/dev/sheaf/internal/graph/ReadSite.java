package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.frame.BytesSource;
import dev.sheaf.internal.frame.DoubleSource;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives a codec its columns at one place of one stream. The mirror of {@link WriteSite}. */
public final class ReadSite extends BuildSite {
  private final Decoder decoder;
  private @Nullable ValueReader reader;
  private @Nullable ContainerColumns container;
  private @Nullable Map<String, Kept> kept;
  private final List<Source> columns = new ArrayList<>(0);

  /** For each column, the field that it holds, if any. */
  private final List<Plan.@Nullable Field> fields = new ArrayList<>(0);

  ReadSite(Decoder decoder, Address address, Codec codec, boolean shared) {
    super(decoder.links, address, codec, shared, "read");
    this.decoder = decoder;
  }

  ValueReader newReader() {
    reader = codec.reader(this);
    return reader;
  }

  public ValueReader reader() {
    return Objects.requireNonNull(reader);
  }

  public Codec codec() {
    return codec;
  }

  public Decoder decoder() {
    return decoder;
  }

  /**
   * The format version of the record being read. Ask for each value: one site serves many streams,
   * and joined streams may differ in version.
   */
  public int version() {
    return decoder.frame.version();
  }

  /** Says which field a new column of this site holds, and returns the column. */
  public Source holding(Plan.Field field, Source column) {
    fields.set(fields.size() - 1, field);
    if (decoder.observer != null) {
      decoder.observer.noteField(this, field, column);
    }
    return column;
  }

  private <S extends Source> S noted(S column) {
    columns.add(column);
    fields.add(null);
    if (decoder.observer != null && !(column instanceof ReadPlace)) {
      decoder.observer.noteColumn(this, column);
    }
    return column;
  }

  public LongSource longs() {
    return noted(new LongSource(decoder.frame));
  }

  public DoubleSource doubles() {
    return noted(new DoubleSource(decoder.frame));
  }

  public StringSource strings() {
    return noted(new StringSource(decoder.frame));
  }

  public BytesSource bytes() {
    return noted(new BytesSource(decoder.frame));
  }

  public ReadPlace place(String step) {
    return noted(new ReadPlace(decoder, new Address(this, step)));
  }

  /** The columns and places that the codec has asked for, in that order. */
  public List<Source> columns() {
    return columns;
  }

  /** Says that the columns are those of a container's layout. */
  public void holdContainers(ContainerColumns columns) {
    container = columns;
  }

  public @Nullable ContainerColumns container() {
    return container;
  }

  /** The place that a step such as {@code "[]"} leads to. */
  public @Nullable ReadPlace placeAt(String step) {
    for (Source column : columns) {
      if (column instanceof ReadPlace place && place.address.step().equals(step)) {
        return place;
      }
    }
    return null;
  }

  /**
   * A field whose column holds exactly the built objects' values, so that a scan can filter on it.
   *
   * @param column null if the stored class has no such field
   * @param box the class of its values, unless the column is a place
   */
  public record Kept(@Nullable Source column, Class<?> box) {}

  /** Null unless the codec {@linkplain Codec#keepsField keeps} the field. */
  public @Nullable Kept kept(String name) {
    if (kept == null) {
      kept = new HashMap<>();
    }
    return kept.computeIfAbsent(name, this::findKept);
  }

  private @Nullable Kept findKept(String name) {
    Plan plan = codec.plan();
    if (plan == null || !codec.keepsField(name)) {
      return null;
    }
    Plan.Field field = plan.field(name);
    return field == null
        ? new Kept(null, Object.class)
        : new Kept(columns.get(fields.indexOf(field)), field.kind().box());
  }

  /** Whether a value that is being skipped must take its columns in the order written. */
  public boolean skipsInOrder() {
    return decoder.skipping.isInOrder();
  }

  @Override
  public void admit(Class<?> type) {
    decoder.finder().admit(type);
  }

  /**
   * A draft of a value that cannot be built, which fails the record only once that is whole and
   * needs the value. By then the error can name all the record's untrusted classes.
   */
  public Draft refuseLater(SheafException refusal) {
    UntrustedException untrusted = UntrustedException.behind(refusal);
    if (untrusted != null) {
      decoder.links.untrusted.add(untrusted.type);
    }
    return postpone(
        new Assembly() {
          @Override
          public int needs(@Nullable Object[] parts) {
            return 0;
          }

          @Override
          public Object create(@Nullable Object[] parts) {
            throw refusal;
          }
        });
  }

  /** The refusal of a class that the data names, or null unless it is there and untrusted. */
  public @Nullable UntrustedException distrustOf(String className) {
    return decoder.types().distrustOf(className);
  }

  /** Adds the untrusted classes of a Java stream to the record's. A class brings its ancestors. */
  public void noteUntrusted(List<String> classNames) {
    List<Class<?>> found = new ArrayList<>();
    for (String name : classNames) {
      UntrustedException refusal = distrustOf(name);
      if (refusal != null && found.stream().noneMatch(refusal.type::isAssignableFrom)) {
        found.add(refusal.type);
      }
    }
    decoder.links.untrusted.addAll(found);
  }

  /** For a reader that looks up a class by name, once it has taken all of a value's columns. */
  public Supplier<@Nullable Object> refusingLater(Supplier<@Nullable Object> reader) {
    return () -> {
      try {
        return reader.get();
      } catch (UntrustedException e) {
        return refuseLater(e);
      }
    };
  }

  /** Says that the record may hold one large value many times, which is costly to hash. */
  public void noteSharing() {
    decoder.links.noteSharing();
  }

  /** Throws if the record allocates too much spare capacity, which costs the data no bytes. */
  public void beforeAllocatingSpare(int bytes) {
    if (bytes > 0) {
      decoder.budget.chargeSpare(bytes);
      afterRecord(decoder.budget::resetSpare, 0);
    }
  }
}
