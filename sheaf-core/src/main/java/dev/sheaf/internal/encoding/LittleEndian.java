package dev.sheaf.internal.encoding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Unaligned access to byte arrays, in the format's byte order. */
public final class LittleEndian {
  private static final VarHandle LONGS = view(long[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle CHARS = view(char[].class);

  private LittleEndian() {}

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }

  public static long getLong(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  public static void putLong(byte[] bytes, int offset, long value) {
    LONGS.set(bytes, offset, value);
  }

  public static int getInt(byte[] bytes, int offset) {
    return (int) INTS.get(bytes, offset);
  }

  public static void putInt(byte[] bytes, int offset, int value) {
    INTS.set(bytes, offset, value);
  }

  public static char getChar(byte[] bytes, int offset) {
    return (char) CHARS.get(bytes, offset);
  }

  static void putChar(byte[] bytes, int offset, char value) {
    CHARS.set(bytes, offset, value);
  }

  public static void putDoubles(double[] values, int from, int count, byte[] bytes, int offset) {
    wrap(bytes, offset, count * Double.BYTES).asDoubleBuffer().put(values, from, count);
  }

  public static void getDoubles(byte[] bytes, int offset, double[] values, int from, int count) {
    wrap(bytes, offset, count * Double.BYTES).asDoubleBuffer().get(values, from, count);
  }

  /** A view for bulk copies to and from other primitive arrays. */
  public static ByteBuffer wrap(byte[] bytes, int offset, int length) {
    return ByteBuffer.wrap(bytes, offset, length).order(ByteOrder.LITTLE_ENDIAN);
  }
}
