package dev.sheaf.internal.encoding;

/** Bytes that break the format. Whoever knows their offset reports them to the user. */
public final class MalformedException extends RuntimeException {
  public MalformedException(String problem) {
    super(problem, null, false, false);
  }
}
