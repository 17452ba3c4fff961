package dev.sheaf.internal.encoding;

/**
 * Thrown for bytes that break the format. A caller that knows their offset turns it into the user's
 * error.
 */
public final class MalformedException extends RuntimeException {
  public MalformedException(String problem) {
    super(problem, null, false, false);
  }
}
