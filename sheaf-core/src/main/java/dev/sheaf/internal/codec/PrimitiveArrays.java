package dev.sheaf.internal.codec;

import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.frame.BytesSink;
import dev.sheaf.internal.frame.BytesSource;
import dev.sheaf.internal.frame.DoubleSink;
import dev.sheaf.internal.frame.DoubleSource;
import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Arrays of primitives: a column of lengths, and one of all their elements. */
final class PrimitiveArrays {
  /** Floats pass through a buffer of this many on their way to a column of bytes. */
  private static final int FLOAT_CHUNK = 512;

  static final Codec BYTES = bytes();

  private PrimitiveArrays() {}

  static List<Codec> codecs() {
    return List.of(
        BYTES,
        ints(),
        longs(),
        doubles(),
        codec(
            24,
            float[].class,
            float[]::new,
            float[]::clone,
            PrimitiveArrays::floats,
            PrimitiveArrays::floats),
        codec(
            43,
            boolean[].class,
            boolean[]::new,
            boolean[]::clone,
            PrimitiveArrays::booleans,
            PrimitiveArrays::booleans),
        codec(
            44,
            short[].class,
            short[]::new,
            short[]::clone,
            PrimitiveArrays::shorts,
            PrimitiveArrays::shorts),
        codec(
            45,
            char[].class,
            char[]::new,
            char[]::clone,
            PrimitiveArrays::chars,
            site -> site.longs()::fill));
  }

  private static Codec bytes() {
    return ValueCodec.of(
            20,
            byte[].class,
            site ->
                new Longs.Writer(site) {
                  final BytesSink elements = site.bytes();

                  @Override
                  public void write(Object value) {
                    byte[] array = (byte[]) value;
                    first.add(array.length);
                    elements.add(array, 0, array.length);
                  }
                },
            site ->
                new Longs.Reader(site) {
                  final BytesSource elements = site.bytes();

                  @Override
                  public Object read() {
                    return elements.nextArray(first.nextLength());
                  }
                })
        .mutable(byte[]::clone);
  }

  private static Codec ints() {
    return ValueCodec.of(
            21,
            int[].class,
            site ->
                new Longs.Writer(site) {
                  @Override
                  public void write(Object value) {
                    int[] array = (int[]) value;
                    first.add(array.length);
                    second.addAll(array);
                  }
                },
            site ->
                new Longs.Reader(site) {
                  @Override
                  public Object read() {
                    return second.nextInts(first.nextLength());
                  }
                })
        .mutable(int[]::clone);
  }

  private static Codec longs() {
    return ValueCodec.of(
            22,
            long[].class,
            site ->
                new Longs.Writer(site) {
                  @Override
                  public void write(Object value) {
                    long[] array = (long[]) value;
                    first.add(array.length);
                    second.addAll(array);
                  }
                },
            site ->
                new Longs.Reader(site) {
                  @Override
                  public Object read() {
                    return second.nextLongs(first.nextLength());
                  }
                })
        .mutable(long[]::clone);
  }

  private static Codec doubles() {
    return ValueCodec.of(
            23,
            double[].class,
            site ->
                new Longs.Writer(site) {
                  final DoubleSink elements = site.doubles();

                  @Override
                  public void write(Object value) {
                    double[] array = (double[]) value;
                    first.add(array.length);
                    elements.addAll(array);
                  }
                },
            site ->
                new Longs.Reader(site) {
                  final DoubleSource elements = site.doubles();

                  @Override
                  public Object read() {
                    return elements.nextArray(first.nextLength());
                  }
                })
        .mutable(double[]::clone);
  }

  private static <A> Codec codec(
      int number,
      Class<A> type,
      IntFunction<A> allocator,
      UnaryOperator<A> cloner,
      Function<WriteSite, Consumer<A>> writers,
      Function<ReadSite, Lengths.Filler<A>> readers) {
    return ValueCodec.of(
            number,
            type,
            site -> {
              LongSink lengths = site.longs();
              Consumer<A> elements = writers.apply(site);
              return ValueWriter.of(
                  array -> {
                    lengths.add(Array.getLength(array));
                    elements.accept(type.cast(array));
                  });
            },
            site -> {
              LongSource lengths = site.longs();
              Lengths.Filler<A> elements = readers.apply(site);
              return ValueReader.of(() -> Lengths.read(lengths.nextLength(), allocator, elements));
            })
        .mutable(cloner);
  }

  /** Float arrays are mostly measurements and embeddings, which no encoding shortens. */
  private static Consumer<float[]> floats(WriteSite site) {
    BytesSink column = site.bytes();
    byte[] chunk = new byte[FLOAT_CHUNK * Float.BYTES];
    var view = LittleEndian.wrap(chunk, 0, chunk.length).asFloatBuffer();
    return array -> {
      for (int done = 0, count; done < array.length; done += count) {
        count = Math.min(FLOAT_CHUNK, array.length - done);
        view.put(0, array, done, count);
        column.add(chunk, 0, count * Float.BYTES);
      }
    };
  }

  private static Lengths.Filler<float[]> floats(ReadSite site) {
    BytesSource column = site.bytes();
    byte[] chunk = new byte[FLOAT_CHUNK * Float.BYTES];
    var view = LittleEndian.wrap(chunk, 0, chunk.length).asFloatBuffer();
    return (array, from, to) -> {
      for (int done = from, count; done < to; done += count) {
        count = Math.min(FLOAT_CHUNK, to - done);
        column.fill(chunk, 0, count * Float.BYTES);
        view.get(0, array, done, count);
      }
    };
  }

  private static Consumer<boolean[]> booleans(WriteSite site) {
    LongSink column = site.longs();
    return array -> {
      for (boolean element : array) {
        column.addBoolean(element);
      }
    };
  }

  private static Lengths.Filler<boolean[]> booleans(ReadSite site) {
    LongSource column = site.longs();
    return (array, from, to) -> {
      for (int i = from; i < to; i++) {
        array[i] = column.nextBoolean();
      }
    };
  }

  private static Consumer<short[]> shorts(WriteSite site) {
    LongSink column = site.longs();
    return array -> {
      for (short element : array) {
        column.add(element);
      }
    };
  }

  private static Lengths.Filler<short[]> shorts(ReadSite site) {
    LongSource column = site.longs();
    return (array, from, to) -> {
      for (int i = from; i < to; i++) {
        array[i] = (short) column.next();
      }
    };
  }

  private static Consumer<char[]> chars(WriteSite site) {
    LongSink column = site.longs();
    return array -> {
      for (char element : array) {
        column.add(element);
      }
    };
  }
}
