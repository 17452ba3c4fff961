package dev.sheaf.internal;

import dev.sheaf.internal.graph.Decoder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A stream being read, and the decoder that it has on loan until it ends or closes. */
public final class OpenReader {
  /** What {@link #read} returns after the last record. */
  public static final Object END = Decoder.END;

  private final InputStream in;
  private @Nullable Decoder decoder;
  private boolean ended;
  private boolean closed;

  OpenReader(Decoder decoder, InputStream in) {
    this.decoder = decoder;
    this.in = in;
  }

  public @Nullable Object read() {
    if (decoder == null) {
      if (!ended) {
        throw new IllegalStateException("The reader is closed");
      }
      return END;
    }
    Object record = decoder.read();
    if (record == END) {
      ended = true;
      giveBack();
    }
    return record;
  }

  private void giveBack() {
    if (decoder != null) {
      decoder.close();
      decoder = null;
    }
  }

  /**
   * Closes the underlying stream once: in Spark a second time would free another block's buffer.
   */
  public void close() {
    giveBack();
    if (!closed) {
      closed = true;
      try {
        in.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
