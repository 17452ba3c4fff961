package dev.sheaf.internal.frame;

import org.jspecify.annotations.Nullable;

/**
 * Keeps the columns' slow paths out of the code around their fast ones.
 *
 * <p>The JIT of JDK 17 inlines any call that has run a hundred times, however small its share. That
 * makes each column call too large to inline into generated code, which costs a tenth of the speed.
 * It does not inline a method of an exception class into an inlined caller, hence the superclass.
 * Later JDKs go by the share, and need none of this.
 */
@SuppressWarnings({"ExtendsThrowable", "PrivateConstructorForUtilityClass"})
public abstract class OutOfLine extends Throwable {
  protected OutOfLine() {}

  static void add(LongSink column, long value) {
    column.addPastLimit(value);
  }

  static void add(DoubleSink column, double value) {
    column.addPastLimit(value);
  }

  static void add(StringSink column, @Nullable String text) {
    column.addAny(text);
  }

  static void takeCursor(ColumnGroup group) {
    group.takeFromColumns();
  }

  static void makeRoom(RowPart part, int bytes) {
    if (!part.admits(bytes)) {
      throw RowPart.FULL;
    }
  }

  /** Compiling this into each of its callers would keep the JIT busy for a second. */
  static void sendColumns(FrameWriter frame, int endFlags) {
    frame.sendColumns(endFlags);
  }

  static long next(LongSource column) {
    return column.nextPastEnd();
  }

  static double next(DoubleSource column) {
    return column.nextPastEnd();
  }

  static @Nullable String next(StringSource column) {
    return column.nextPastEnd();
  }
}
