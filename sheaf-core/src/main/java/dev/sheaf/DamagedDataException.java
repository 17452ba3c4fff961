package dev.sheaf;

/** The bytes are damaged, cut off, or not Sheaf's. */
public final class DamagedDataException extends SheafException {
  private static final long serialVersionUID = 1;

  private final long offset;

  /** Creates an exception about the frame that starts at an offset. */
  public DamagedDataException(String problem, long offset) {
    super("Cannot read the data at offset " + offset + ": " + problem, null);
    this.offset = offset;
  }

  /** How many bytes into the input the faulty frame starts. */
  public long offset() {
    return offset;
  }
}
