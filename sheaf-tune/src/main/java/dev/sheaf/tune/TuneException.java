package dev.sheaf.tune;

/** The input cannot be used. The message names the file or value, and the cause. */
public final class TuneException extends RuntimeException {
  public TuneException(String message) {
    super(message);
  }
}
