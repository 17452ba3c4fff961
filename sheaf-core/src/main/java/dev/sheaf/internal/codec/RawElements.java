package dev.sheaf.internal.codec;

import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.frame.BytesSink;
import dev.sheaf.internal.frame.BytesSource;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/** Moves array elements that no encoding would shorten to and from a column of bytes, in bulk. */
final class RawElements {
  private static final int CHUNK = 1024;

  private final byte[] chunk = new byte[CHUNK];
  private final FloatBuffer floats;
  private final IntBuffer ints;
  private final LongBuffer longs;

  RawElements() {
    ByteBuffer view = LittleEndian.wrap(chunk, 0, CHUNK);
    floats = view.asFloatBuffer();
    ints = view.asIntBuffer();
    longs = view.asLongBuffer();
  }

  static int shiftOf(Object array) {
    return array instanceof long[] ? 3 : 2;
  }

  /** Takes a {@code float[]}, an {@code int[]} or a {@code long[]}. */
  void write(Object array, int length, BytesSink column) {
    int shift = shiftOf(array);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(CHUNK >> shift, length - done);
      if (array instanceof float[] values) {
        floats.put(0, values, done, count);
      } else if (array instanceof int[] values) {
        ints.put(0, values, done, count);
      } else {
        longs.put(0, (long[]) array, done, count);
      }
      column.add(chunk, 0, count << shift);
    }
  }

  void fill(Object array, int from, int to, BytesSource column) {
    int shift = shiftOf(array);
    for (int done = from, count; done < to; done += count) {
      count = Math.min(CHUNK >> shift, to - done);
      column.fill(chunk, 0, count << shift);
      if (array instanceof float[] values) {
        floats.get(0, values, done, count);
      } else if (array instanceof int[] values) {
        ints.get(0, values, done, count);
      } else {
        longs.get(0, (long[]) array, done, count);
      }
    }
  }
}
