package dev.sheaf.internal.scan;

import org.jspecify.annotations.Nullable;

/** The rows of a frame that may pass a filter, in ascending order. */
public interface Selection {
  int size();

  int row(int index);

  /** Whether the row is known to pass, so that its record need not be tested. */
  boolean isCertain(int row);

  /**
   * For a row that is known to pass, what the reader returns in place of its record; or null to
   * build the record.
   */
  default @Nullable Object standIn(int row) {
    return null;
  }
}
