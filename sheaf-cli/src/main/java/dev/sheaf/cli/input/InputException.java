package dev.sheaf.cli.input;

import java.nio.file.Path;

/** A file that cannot be used. The message is all that the user needs: the file and the cause. */
public final class InputException extends Exception {
  public InputException(Path file, String cause) {
    super(file + ": " + cause);
  }

  InputException(Path file, String cause, Throwable origin) {
    super(file + ": " + cause, origin);
  }

  /** With {@code truncated}, only the start of the file was read. */
  static InputException noRecords(Path file, boolean truncated) {
    return new InputException(
        file, truncated ? "its first record is too large; raise --size" : "holds no records");
  }
}
