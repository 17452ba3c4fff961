package dev.sheaf.internal.graph;

import dev.sheaf.internal.frame.Source;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds values of one type from the columns of one place. The mirror of {@link ValueWriter}. */
public abstract class ValueReader {
  /** Returns the value, or a {@link Draft} if it holds one. */
  public abstract @Nullable Object read();

  /**
   * Passes over one value or more, as {@link Skipping} describes. A reader that has places or
   * strings must override this: what they read is remembered for the rest of the record.
   */
  public void skip(int count) {
    for (int i = 0; i < count; i++) {
      read();
    }
  }

  /** A faster reader for the next {@code count} values of a column frame. It cannot skip. */
  public ValueReader forRun(int count) {
    return this;
  }

  /** For a type that takes one value from each of its columns, in this order. */
  public static ValueReader ofEach(Supplier<@Nullable Object> reader, Source... columns) {
    return of(reader, count -> Source.skipEach(columns, count));
  }

  /** For types that are too rare to be worth a subclass. */
  public static ValueReader of(Supplier<@Nullable Object> reader, IntConsumer skipper) {
    return new ValueReader() {
      @Override
      public @Nullable Object read() {
        return reader.get();
      }

      @Override
      public void skip(int count) {
        skipper.accept(count);
      }
    };
  }

  /** For a rare type of numbers and bytes alone, which is skipped by reading it. */
  public static ValueReader of(Supplier<@Nullable Object> reader) {
    return new ValueReader() {
      @Override
      public @Nullable Object read() {
        return reader.get();
      }
    };
  }
}
