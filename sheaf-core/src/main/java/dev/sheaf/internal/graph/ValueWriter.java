package dev.sheaf.internal.graph;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves values of one type into the columns of one place. Belongs to one stream. It is a class
 * because a call that the JIT cannot predict costs twice as much through an interface.
 */
public abstract class ValueWriter {
  public abstract void write(Object value);

  /** A faster writer that can replace this one until the current column frame ends. */
  public ValueWriter forFrame() {
    return this;
  }

  /**
   * A writer of whole records for row frames, or null if there is none yet. The value of an inert
   * codec that holds no other object needs no code of its own.
   */
  public @Nullable RowWriter forRows(Codec codec) {
    if (!codec.isInert() || codec.nature().holdsPlaces()) {
      return null;
    }
    return new RowWriter() {
      @Override
      public boolean write(Object record) {
        ValueWriter.this.write(record);
        return true;
      }
    };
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
