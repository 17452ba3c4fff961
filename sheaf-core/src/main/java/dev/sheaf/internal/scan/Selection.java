package dev.sheaf.internal.scan;

/** The rows of a frame that may pass a filter, in ascending order. */
public interface Selection {
  int size();

  int row(int index);

  /** Whether the row is known to pass, so that its record need not be tested. */
  boolean isCertain(int row);
}
