package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import java.io.IOException;

/**
 * An input stream that has verified the bytes in its buffer, and their place in the stream. A
 * reader can use them where they lie, with no copy and no second checksum.
 */
public interface CheckedBuffer {
  /**
   * Returns the stream's own window on its next bytes, which is empty only at its end. Taking bytes
   * from the window reads them. They last until the stream is next asked for more than it holds.
   */
  ByteSource buffered() throws IOException;
}
