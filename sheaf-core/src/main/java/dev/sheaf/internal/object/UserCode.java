package dev.sheaf.internal.object;

import dev.sheaf.SheafException;
import dev.sheaf.internal.graph.ErrorContext;

/** Turns what a class's own constructors and hooks throw into Sheaf's errors. */
public final class UserCode {
  private UserCode() {}

  /** For a call that can throw nothing checked. */
  public static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
  }

  /** An error that names the path, the class and its method. */
  static SheafException failure(ErrorContext site, Class<?> type, String method, Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return site.failure(type, "failed in " + method + ": " + thrown, thrown);
  }
}
