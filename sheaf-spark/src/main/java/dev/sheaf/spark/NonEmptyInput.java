package dev.sheaf.spark;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Fails if its input ends before the first byte. Spark reads a block that lies past the end of a
 * cut file as no bytes, and would take that for no records. A codec's stream is never empty.
 */
final class NonEmptyInput extends FilterInputStream {
  private boolean started;

  NonEmptyInput(InputStream in) {
    super(in);
  }

  @Override
  public int read() throws IOException {
    return checked(in.read());
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    return length == 0 ? 0 : checked(in.read(target, offset, length));
  }

  private int checked(int result) throws IOException {
    if (result < 0 && !started) {
      throw new IOException("A compressed block has no bytes: its file is cut off");
    }
    started = true;
    return result;
  }
}
