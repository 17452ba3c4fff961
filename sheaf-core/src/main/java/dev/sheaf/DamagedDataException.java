package dev.sheaf;

import org.jspecify.annotations.Nullable;

/** The bytes are damaged, cut off, or not Sheaf's. */
public final class DamagedDataException extends SheafException {
  private static final long serialVersionUID = 1;

  private final long offset;

  /** Creates an exception about the frame that starts at an offset. */
  public DamagedDataException(String problem, long offset) {
    super("Cannot read the data at offset " + offset + ": " + problem, null);
    this.offset = offset;
  }

  /** Creates an exception about the part of a file that starts at an offset. */
  public DamagedDataException(String file, String problem, long offset, @Nullable Throwable cause) {
    super("Cannot read " + file + " at offset " + offset + ": " + problem, cause);
    this.offset = offset;
  }

  /** How many bytes into the input the faulty frame, or part of a file, starts. */
  public long offset() {
    return offset;
  }
}
