package dev.sheaf.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Standard output that remembers why a write failed, which a {@code PrintWriter} forgets. */
public final class StandardOutput extends FileOutputStream {
  private @Nullable IOException failure;

  public StandardOutput() {
    super(FileDescriptor.out);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      super.write(bytes, offset, length);
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  public Optional<IOException> failure() {
    return Optional.ofNullable(failure);
  }

  /**
   * Whether the output is a pipe, which has no position. An error's message is localised, and
   * cannot tell.
   */
  public boolean isPipe() {
    try {
      return getChannel().position() < 0;
    } catch (IOException e) {
      return true;
    }
  }
}
