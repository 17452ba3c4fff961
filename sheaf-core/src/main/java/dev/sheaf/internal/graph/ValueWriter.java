package dev.sheaf.internal.graph;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves values of one type into the columns of one place. Belongs to one stream. It is a class
 * because a call that the JIT cannot predict costs twice as much through an interface.
 */
public abstract class ValueWriter {
  public abstract void write(Object value);

  /**
   * Writes on through a range while its values are of this type and its columns have room, so that
   * no frame ends. Returns where it stopped, which may be at once.
   */
  public int writeRun(@Nullable Object[] values, int from, int to) {
    return from;
  }

  /** For types that are too rare to be worth a subclass. */
  public static ValueWriter of(Consumer<Object> writer) {
    return new ValueWriter() {
      @Override
      public void write(Object value) {
        writer.accept(value);
      }
    };
  }
}
