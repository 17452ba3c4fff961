package dev.sheaf.internal.graph;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds values of one type from the columns of one place. The mirror of {@link ValueWriter}. */
public abstract class ValueReader {
  /** Returns the value, or a {@link Draft} if it holds one. */
  public abstract @Nullable Object read();

  /** For types that are too rare to be worth a subclass. */
  public static ValueReader of(Supplier<@Nullable Object> reader) {
    return new ValueReader() {
      @Override
      public @Nullable Object read() {
        return reader.get();
      }
    };
  }
}
