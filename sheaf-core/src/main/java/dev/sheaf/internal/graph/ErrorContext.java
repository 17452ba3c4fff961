package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import org.jspecify.annotations.Nullable;

/** Makes errors that say where in a record they arose. */
public interface ErrorContext {
  /** An error about a value of this class. The reason completes a sentence that it begins. */
  SheafException failure(Class<?> type, String reason, @Nullable Throwable cause);
}
