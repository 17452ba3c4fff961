package dev.sheaf.internal.codec;

import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.graph.Assembly;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.Decoder;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type that is taken apart into other objects and assembled from them: first a fixed number of
 * heads, such as a comparator, then any number of entries.
 */
abstract class ContainerCodec extends Codec implements Assembly {
  /**
   * The places of a container, by their steps in a path.
   *
   * @param entry one place for elements, two for keys and values, or none
   */
  record Shape(List<String> heads, List<String> entry) {
    static final Shape ELEMENTS = new Shape(List.of(), List.of("[]"));
    static final Shape ENTRIES = new Shape(List.of(), List.of("{key}", "{value}"));

    static Shape of(String... heads) {
      return new Shape(List.of(heads), List.of());
    }

    Shape after(String head) {
      return new Shape(List.of(head), entry);
    }
  }

  final int headCount;
  final int entryWidth;
  private final Shape shape;

  ContainerCodec(int number, Class<?> type, Shape shape) {
    super(type, Nature.CONTAINER, number);
    this.shape = shape;
    headCount = shape.heads.size();
    entryWidth = shape.entry.size();
  }

  ContainerCodec(Plan plan, Class<?> type, Shape shape) {
    super(type, Nature.CONTAINER, plan);
    this.shape = shape;
    headCount = shape.heads.size();
    entryWidth = shape.entry.size();
  }

  /** The heads and then the entries, in a new array. */
  abstract @Nullable Object[] parts(Object container);

  @Override
  public final ValueWriter writer(WriteSite site) {
    Encoder encoder = site.encoder();
    LongSink sizes = site.longs();
    WritePlace[] heads = shape.heads.stream().map(site::place).toArray(WritePlace[]::new);
    WritePlace[] entry = shape.entry.stream().map(site::place).toArray(WritePlace[]::new);
    int lastInEntry = entryWidth - 1;
    return container -> {
      @Nullable Object[] parts = parts(container);
      if (entryWidth > 0) {
        sizes.add((parts.length - heads.length) >> lastInEntry);
      }
      encoder.enter();
      for (int i = 0; i < heads.length; i++) {
        heads[i].write(parts[i]);
      }
      for (int i = heads.length; i < parts.length; i++) {
        entry[(i - heads.length) & lastInEntry].write(parts[i]);
      }
      encoder.leave();
    };
  }

  @Override
  public final ValueReader reader(ReadSite site) {
    Decoder decoder = site.decoder();
    LongSource sizes = site.longs();
    ReadPlace[] heads = shape.heads.stream().map(site::place).toArray(ReadPlace[]::new);
    ReadPlace[] entry = shape.entry.stream().map(site::place).toArray(ReadPlace[]::new);
    int lastInEntry = entryWidth - 1;
    Lengths.Filler<@Nullable Object[]> filler =
        (parts, from, to) -> {
          for (int i = from; i < to; i++) {
            parts[i] =
                (i < heads.length ? heads[i] : entry[(i - heads.length) & lastInEntry]).read();
          }
        };
    return () -> {
      long entries = entryWidth == 0 ? 0 : sizes.nextLength();
      int count = Lengths.check(heads.length + entries * entryWidth);
      return decoder.assemble(this, Lengths.read(count, Object[]::new, filler));
    };
  }
}
