package dev.sheaf.internal.codec;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.WriteSite;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Arrays of booleans, shorts and chars, which reach their column as longs, many at a time. */
final class NarrowArrays {
  private static final int CHUNK = 256;

  private NarrowArrays() {}

  static List<Codec> codecs() {
    return List.of(
        ValueCodec.of(43, boolean[].class, BitsWriter::new, BitsReader::new)
            .mutable(boolean[]::clone),
        codec(44, short[].class, short[]::new, short[]::clone),
        codec(45, char[].class, char[]::new, char[]::clone));
  }

  private static final class BitsWriter extends ArrayColumns.Writer {
    BitsWriter(WriteSite site) {
      super(site);
    }

    @Override
    public void write(Object value) {
      boolean[] array = (boolean[]) value;
      first.add(array.length);
      for (int done = 0, count; done < array.length; done += count) {
        count = Math.min(Long.SIZE, array.length - done);
        long word = 0;
        for (int i = 0; i < count; i++) {
          word |= (array[done + i] ? 1L : 0L) << i;
        }
        second.add(word);
      }
    }
  }

  private static final class BitsReader extends ArrayColumns.Reader {
    BitsReader(ReadSite site) {
      super(site);
    }

    @Override
    public Object read() {
      int length = first.nextLength();
      long[] words = second.nextLongs(wordsFor(length));
      boolean[] array = new boolean[length];
      for (int i = 0; i < words.length; i++) {
        for (long word = words[i]; word != 0; word &= word - 1) {
          long bit = (long) i * Long.SIZE + Long.numberOfTrailingZeros(word);
          array[ByteSource.checkCount(bit, length - 1)] = true;
        }
      }
      return array;
    }

    @Override
    public void skip(int count) {
      for (int i = 0; i < count; i++) {
        second.skip(wordsFor(first.skipLengths(1)));
      }
    }

    private static int wordsFor(long bits) {
      return (int) ((bits + Long.SIZE - 1) / Long.SIZE);
    }
  }

  private static <A> Codec codec(
      int number, Class<A> type, IntFunction<A> allocator, UnaryOperator<A> cloner) {
    return ValueCodec.of(number, type, Writer::new, site -> new Reader<>(site, allocator))
        .mutable(cloner);
  }

  private static final class Writer extends ArrayColumns.Writer {
    private final long[] chunk = new long[CHUNK];

    Writer(WriteSite site) {
      super(site);
    }

    @Override
    public void write(Object array) {
      int length = Array.getLength(array);
      first.add(length);
      for (int done = 0, count; done < length; done += count) {
        count = Math.min(CHUNK, length - done);
        widen(array, done, chunk, count);
        second.addAll(chunk, count);
      }
    }
  }

  private static void widen(Object array, int from, long[] chunk, int count) {
    if (array instanceof short[] shorts) {
      for (int i = 0; i < count; i++) {
        chunk[i] = shorts[from + i];
      }
    } else {
      char[] chars = (char[]) array;
      for (int i = 0; i < count; i++) {
        chunk[i] = chars[from + i];
      }
    }
  }

  private static final class Reader<A> extends ArrayColumns.Reader implements Lengths.Filler<A> {
    private final long[] chunk = new long[CHUNK];
    private final IntFunction<A> allocator;

    Reader(ReadSite site, IntFunction<A> allocator) {
      super(site);
      this.allocator = allocator;
    }

    @Override
    public Object read() {
      return Lengths.read(first.nextLength(), allocator, this);
    }

    @Override
    public void fill(A array, int from, int to) {
      for (int done = from, count; done < to; done += count) {
        count = Math.min(CHUNK, to - done);
        second.fill(chunk, 0, count);
        narrow(chunk, array, done, count);
      }
    }

    @Override
    public void skip(int count) {
      second.skip(first.skipLengths(count));
    }
  }

  private static void narrow(long[] chunk, Object array, int from, int count) {
    if (array instanceof short[] shorts) {
      for (int i = 0; i < count; i++) {
        shorts[from + i] = (short) chunk[i];
      }
    } else {
      char[] chars = (char[]) array;
      for (int i = 0; i < count; i++) {
        chars[from + i] = (char) chunk[i];
      }
    }
  }
}
