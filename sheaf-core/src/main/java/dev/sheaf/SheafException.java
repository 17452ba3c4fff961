package dev.sheaf;

import org.jspecify.annotations.Nullable;

/** A value cannot be written or read faithfully. The message names it, by path where it has one. */
public class SheafException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates an exception with an optional cause. */
  public SheafException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
