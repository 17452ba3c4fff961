package dev.sheaf.internal.shape;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.frame.FrameWriter;
import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.graph.BuildSite;
import dev.sheaf.internal.graph.ContainerColumns;
import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ErrorContext;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.graph.WriteSite;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A type that is taken apart into an array of other objects, and assembled from one. The leading
 * parts each have a place of their own: a container's heads, such as its comparator, or the cells
 * of an array that looks like a table's row. The rest are entries, which share one place or two.
 */
public final class ContainerLayout extends TypeLayout {
  private static final int MAX_CELLS = 1024;

  /**
   * The places of a container, by their steps in a path.
   *
   * @param entry one place for elements, two for keys and values, or none
   */
  public record Places(List<String> heads, List<String> entry) {
    public static final Places ELEMENTS = new Places(List.of(), List.of("[]"));
    public static final Places ENTRIES = new Places(List.of(), List.of("{key}", "{value}"));

    public static Places of(String... heads) {
      return new Places(List.of(heads), List.of());
    }

    public Places after(String head) {
      return new Places(List.of(head), entry);
    }
  }

  /** Takes a container apart. */
  public interface Splitter {
    /** The heads and then the entries. Only an array is its own parts; others give a new array. */
    @Nullable Object[] parts(Object container, ErrorContext site);
  }

  final Splitter splitter;
  final Assembly assembly;
  final int width;
  private final Places places;
  private final int heads;

  /** Whether the size column also says if the parts are cells. */
  private final boolean isArray;

  public ContainerLayout(
      Class<?> type, boolean inert, Places places, Splitter splitter, Assembly assembly) {
    this(type, inert, places, splitter, assembly, false);
  }

  private ContainerLayout(
      Class<?> type,
      boolean inert,
      Places places,
      Splitter splitter,
      Assembly assembly,
      boolean isArray) {
    super(type, inert);
    this.places = places;
    this.splitter = splitter;
    this.assembly = assembly;
    this.isArray = isArray;
    heads = places.heads.size();
    width = places.entry.size();
  }

  public static ContainerLayout ofArray(Class<?> type, Assembly assembly) {
    return new ContainerLayout(
        type, true, Places.ELEMENTS, (array, site) -> (Object[]) array, assembly, true);
  }

  @Override
  public ValueWriter interpreter(WriteSite site) {
    return new Writer(site);
  }

  @Override
  public ValueReader interpreter(ReadSite site) {
    return new Reader(site);
  }

  @Override
  public ValueCopier copier(CopySite site) {
    CopyPlace[] own = places.heads.stream().map(site::place).toArray(CopyPlace[]::new);
    CopyPlace[] entry = places.entry.stream().map(site::place).toArray(CopyPlace[]::new);
    if (isArray) {
      return array -> {
        @Nullable Object[] parts = (Object[]) array;
        @Nullable Object[] copies = new Object[parts.length];
        for (int i = 0; i < parts.length; i++) {
          copies[i] = entry[0].copy(parts[i]);
        }
        return assemble(copies, site);
      };
    }
    return container -> {
      @Nullable Object[] parts = splitter.parts(container, site);
      for (int i = 0; i < parts.length; i++) {
        parts[i] = placeOf(i, heads, own, entry).copy(parts[i]);
      }
      return assemble(parts, site);
    };
  }

  private @Nullable Object assemble(@Nullable Object[] parts, BuildSite site) {
    return site.needsAssembling() ? site.assemble(assembly, parts) : assembly.build(parts);
  }

  private static <P> P placeOf(int part, int leading, P[] own, P[] entry) {
    return part < leading ? own[part] : entry[(part - leading) & (entry.length - 1)];
  }

  /** Adds places for the cells that have none yet. */
  private static <P> P[] withCells(P[] own, int count, Function<String, P> factory) {
    P[] more = Arrays.copyOf(own, count);
    for (int i = own.length; i < count; i++) {
      more[i] = factory.apply("[" + i + "]");
    }
    return more;
  }

  private static List<?> joined(Object[] entry, Object[] own) {
    List<Object> all = new ArrayList<>(Arrays.asList(entry));
    Collections.addAll(all, own);
    return all;
  }

  /** Generated code calls {@link #begin} too, and then writes the parts itself. */
  final class Writer extends ValueWriter implements LayoutInterpreter {
    private static final int IRREGULAR = -1;

    private final WriteSite site;
    private final Encoder encoder;
    private final FrameWriter frame;
    private final boolean mayHaveCells;
    private final LongSink sizes;
    private final WritePlace[] entry;
    private WritePlace[] own;
    private long cellFrame = -1;

    /** The length of every array so far in the column frame {@link #cellFrame}. */
    private int cellCount;

    Writer(WriteSite site) {
      this.site = site;
      encoder = site.encoder();
      frame = encoder.frame();
      mayHaveCells = isArray && (type == Object[].class || type == String[].class);
      sizes = site.longs();
      own = places.heads.stream().map(site::place).toArray(WritePlace[]::new);
      entry = places.entry.stream().map(site::place).toArray(WritePlace[]::new);
    }

    @Override
    public void write(Object container) {
      @Nullable Object[] parts = splitter.parts(container, site);
      writeParts(parts, begin(parts));
    }

    WriteSite site() {
      return site;
    }

    /** Writes the size, and returns how many of the parts have places of their own. */
    int begin(@Nullable Object[] parts) {
      if (mayHaveCells && areCells(parts)) {
        sizes.add(2L * parts.length + 1);
        return parts.length;
      }
      if (width > 0) {
        int entries = (parts.length - heads) >> (width - 1);
        sizes.add(isArray ? 2L * entries : entries);
        frame.row.noteElements(entries);
      }
      return heads;
    }

    void writeParts(@Nullable Object[] parts, int leading) {
      if (own.length < leading) {
        own = withCells(own, leading, site::place);
      }
      encoder.enter();
      for (int i = 0; i < parts.length; i++) {
        encoder.approach(parts, i);
        placeOf(i, leading, own, entry).write(parts[i]);
      }
      encoder.leave();
    }

    /**
     * Whether an array looks like a table's row, so that each position gets a place. Such arrays
     * all have one length, and are not lists of the application's objects. In a row frame the
     * answer depends on the array alone, so that a record which is rolled back gets the same answer
     * again.
     */
    private boolean areCells(@Nullable Object[] array) {
      if (frame.row.isOpen()) {
        return array.length <= MAX_CELLS && isMixed(array);
      }
      if (cellFrame != frame.number()) {
        cellFrame = frame.number();
        cellCount = array.length > MAX_CELLS || listsObjects(array) ? IRREGULAR : array.length;
        return cellCount != IRREGULAR && isMixed(array); // One array alone may be a large result.
      }
      if (array.length != cellCount) {
        cellCount = IRREGULAR;
      }
      return cellCount != IRREGULAR;
    }

    @Override
    public TypeLayout layout() {
      return ContainerLayout.this;
    }

    @Override
    public List<?> columns() {
      return joined(entry, own);
    }
  }

  private static boolean listsObjects(@Nullable Object[] array) {
    return array.length > 1
        && array[0] != null
        && array[0].getClass().getClassLoader() != null
        && !isMixed(array);
  }

  private static boolean isMixed(@Nullable Object[] array) {
    Class<?> first = null;
    for (Object element : array) {
      if (element != null) {
        if (first != null && element.getClass() != first) {
          return true;
        }
        first = element.getClass();
      }
    }
    return false;
  }

  /** Generated code calls {@link #begin} too, and then reads the parts itself. */
  final class Reader extends ValueReader implements LayoutInterpreter, ContainerColumns {
    private final ReadSite site;
    private final LongSource sizes;
    private final ReadPlace[] entry;
    private ReadPlace[] own;

    Reader(ReadSite site) {
      this.site = site;
      sizes = site.longs();
      own = places.heads.stream().map(site::place).toArray(ReadPlace[]::new);
      entry = places.entry.stream().map(site::place).toArray(ReadPlace[]::new);
      site.holdContainers(this);
    }

    @Override
    public @Nullable Object read() {
      long size = begin();
      return readParts(count(size), leading(size));
    }

    ReadSite site() {
      return site;
    }

    /** Reads the stored size, for {@link #count} and {@link #leading}. */
    long begin() {
      return width == 0 ? 0 : sizes.next();
    }

    /** How many parts there are. */
    int count(long size) {
      return Lengths.check(isArray ? size >> 1 : heads + (long) Lengths.check(size) * width);
    }

    /** How many of the parts have places of their own. */
    int leading(long size) {
      return isArray && (size & 1) != 0 ? ByteSource.checkCount(size >> 1, MAX_CELLS) : heads;
    }

    @Nullable Object readParts(int count, int leading) {
      ReadPlace[] first = own(leading);
      @Nullable Object[] parts =
          count > Lengths.UNPROVEN
              ? Lengths.read(
                  count, Object[]::new, (some, from, to) -> fill(some, from, to, leading, first))
              : fill(new Object[count], 0, count, leading, first);
      return assemble(parts, site);
    }

    private @Nullable Object[] fill(
        @Nullable Object[] parts, int from, int to, int leading, ReadPlace[] first) {
      for (int i = from; i < to; i++) {
        parts[i] = placeOf(i, leading, first, entry).read();
      }
      return parts;
    }

    private ReadPlace[] own(int count) {
      if (own.length < count) {
        own = withCells(own, count, site::place);
      }
      return own;
    }

    @Override
    public void skip(int count) {
      long entries = isArray ? skipCells(count) : width == 0 ? 0 : sizes.skipLengths(count);
      skipLeading(heads, count);
      if (width == 2 && site.skipsInOrder()) {
        for (long i = 0; i < entries; i++) {
          Source.skipEach(entry, 1);
        }
      } else {
        Source.skipEach(entry, entries);
      }
    }

    /** Passes over arrays' sizes and cells, and returns how many elements the others have. */
    private long skipCells(int count) {
      long[] all = sizes.values();
      long listed = 0;
      for (int i = sizes.take(count), end = i + count; i < end; ) {
        long size = all[i];
        int first = i++;
        while (i < end && all[i] == size) {
          i++;
        }
        listed += (long) (count(size) - leading(size)) * (i - first);
        skipLeading(leading(size), i - first);
      }
      return listed;
    }

    @Override
    public List<ReadPlace> entryPlaces() {
      return List.of(entry);
    }

    @Override
    public long @Nullable [] entryCounts(int containers) {
      if (width == 0) {
        return null;
      }
      ByteSource.checkCount(containers, sizes.count());
      long[] stored = sizes.values();
      if (!isArray) {
        return stored;
      }
      long[] counts = new long[containers];
      for (int i = 0; i < containers; i++) {
        if (leading(stored[i]) > 0) {
          return null;
        }
        counts[i] = count(stored[i]);
      }
      return counts;
    }

    private void skipLeading(int leading, int count) {
      for (int i = 0; i < leading; i++) {
        own(leading)[i].skip(count);
      }
    }

    @Override
    public TypeLayout layout() {
      return ContainerLayout.this;
    }

    @Override
    public List<?> columns() {
      return joined(entry, own);
    }
  }
}
