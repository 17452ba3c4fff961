package dev.sheaf.internal.codec;

import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.BytesSink;
import dev.sheaf.internal.frame.BytesSource;
import dev.sheaf.internal.frame.DoubleSink;
import dev.sheaf.internal.frame.DoubleSource;
import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.WriteSite;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Arrays of primitives: a column of lengths, and one of all their elements. */
final class PrimitiveArrays {
  /** A shorter array is not worth a look at whether it can be packed. */
  private static final int MIN_RANDOM = 8;

  static final Codec BYTES = bytes();

  private PrimitiveArrays() {}

  static List<Codec> codecs() {
    return List.of(BYTES, ints(), longs(), doubles(), floats());
  }

  private static Codec bytes() {
    return ValueCodec.of(
            20,
            byte[].class,
            site ->
                new ArrayColumns.Writer(site) {
                  final BytesSink elements = site.bytes();

                  @Override
                  public void write(Object value) {
                    byte[] array = (byte[]) value;
                    first.add(array.length);
                    elements.add(array, 0, array.length);
                  }
                },
            site ->
                new ArrayColumns.Reader(site) {
                  final BytesSource elements = site.bytes();

                  @Override
                  public Object read() {
                    return elements.nextArray(first.nextLength());
                  }

                  @Override
                  public void skip(int count) {
                    elements.skip(first.skipLengths(count));
                  }
                })
        .mutable(byte[]::clone);
  }

  private static Codec ints() {
    return ValueCodec.of(
            21,
            int[].class,
            site ->
                new PackedOrRawWriter(site) {
                  @Override
                  public void write(Object value) {
                    int[] array = (int[]) value;
                    boolean random =
                        array.length >= MIN_RANDOM
                            && areFar(array[0], array[1], array[2], Integer.SIZE);
                    if (!writeIfRaw(array, array.length, random)) {
                      second.addAll(array);
                    }
                  }
                },
            site ->
                new PackedOrRawReader<>(site, int[]::new) {
                  @Override
                  Object readPacked(int length) {
                    return second.nextInts(length);
                  }
                })
        .mutable(int[]::clone);
  }

  private static Codec longs() {
    return ValueCodec.of(
            22,
            long[].class,
            site ->
                new PackedOrRawWriter(site) {
                  @Override
                  public void write(Object value) {
                    long[] array = (long[]) value;
                    boolean random =
                        array.length >= MIN_RANDOM
                            && areFar(array[0], array[1], array[2], Long.SIZE);
                    if (!writeIfRaw(array, array.length, random)) {
                      second.addAll(array, array.length);
                    }
                  }
                },
            site ->
                new PackedOrRawReader<>(site, long[]::new) {
                  @Override
                  Object readPacked(int length) {
                    return second.nextLongs(length);
                  }
                })
        .mutable(long[]::clone);
  }

  /** Float arrays are mostly measurements and embeddings, which no encoding shortens. */
  private static Codec floats() {
    return ValueCodec.of(
            24,
            float[].class,
            site ->
                new PackedOrRawWriter(site) {
                  @Override
                  public void write(Object value) {
                    writeIfRaw(value, ((float[]) value).length, true);
                  }
                },
            site ->
                new PackedOrRawReader<>(site, float[]::new) {
                  @Override
                  Object readPacked(int length) {
                    throw new MalformedException("floats are not packed");
                  }
                })
        .mutable(float[]::clone);
  }

  /** Whether three numbers differ in nearly all their bits, as hashes do. */
  private static boolean areFar(long a, long b, long c, int bits) {
    return Long.numberOfLeadingZeros(Math.abs(a - b) | Math.abs(b - c)) < Long.SIZE - bits + 7;
  }

  private abstract static class PackedOrRawWriter extends ArrayColumns.Writer {
    private final BytesSink bytes;
    private @Nullable RawElements raw;

    PackedOrRawWriter(WriteSite site) {
      super(site);
      bytes = site.bytes();
    }

    /** Writes the length, and the elements too if they are to be raw. Returns whether they are. */
    final boolean writeIfRaw(Object array, int length, boolean asRaw) {
      first.add(asRaw ? ~length : length);
      if (asRaw) {
        if (raw == null) {
          raw = new RawElements();
        }
        raw.write(array, length, bytes);
      }
      return asRaw;
    }
  }

  private abstract static class PackedOrRawReader<A> extends ArrayColumns.Reader {
    private final BytesSource bytes;
    private final IntFunction<A> allocator;
    private final A empty;
    private @Nullable RawElements raw;

    PackedOrRawReader(ReadSite site, IntFunction<A> allocator) {
      super(site);
      this.bytes = site.bytes();
      this.allocator = allocator;
      empty = allocator.apply(0);
    }

    abstract Object readPacked(int length);

    @Override
    public final Object read() {
      long head = first.next();
      return head >= 0
          ? readPacked(Lengths.check(head))
          : Lengths.read(Lengths.check(~head), allocator, this::fill);
    }

    @Override
    public final void skip(int count) {
      long[] heads = first.values();
      long packed = 0;
      long unpacked = 0;
      for (int i = first.take(count), end = i + count; i < end; i++) {
        packed += Math.max(heads[i], 0);
        unpacked += Math.max(~heads[i], 0);
      }
      second.skip(packed);
      bytes.skip(unpacked << RawElements.shiftOf(empty));
    }

    private void fill(A array, int from, int to) {
      if (raw == null) {
        raw = new RawElements();
      }
      raw.fill(array, from, to, bytes);
    }
  }

  private static Codec doubles() {
    return ValueCodec.of(
            23,
            double[].class,
            site ->
                new ArrayColumns.Writer(site) {
                  final DoubleSink elements = site.doubles();

                  @Override
                  public void write(Object value) {
                    double[] array = (double[]) value;
                    first.add(array.length);
                    elements.addAll(array);
                  }
                },
            site ->
                new ArrayColumns.Reader(site) {
                  final DoubleSource elements = site.doubles();

                  @Override
                  public Object read() {
                    return elements.nextArray(first.nextLength());
                  }

                  @Override
                  public void skip(int count) {
                    elements.skip(first.skipLengths(count));
                  }
                })
        .mutable(double[]::clone);
  }
}
