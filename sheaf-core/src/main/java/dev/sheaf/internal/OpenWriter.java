package dev.sheaf.internal;

import dev.sheaf.internal.graph.Encoder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A stream being written. It borrows a pooled encoder until it is closed. */
public final class OpenWriter {
  private final OutputStream out;
  private @Nullable Encoder encoder;

  OpenWriter(Encoder encoder, OutputStream out) {
    this.encoder = encoder;
    this.out = out;
  }

  /** See {@link Encoder#write}. */
  public void write(@Nullable Object record, boolean key) {
    if (encoder == null) {
      throw new IllegalStateException("The writer is closed");
    }
    encoder.write(record, key);
  }

  /** See {@link Encoder#releaseRecord}. */
  public void releaseRecord() {
    if (encoder != null) {
      encoder.releaseRecord();
    }
  }

  /** About how much of the heap the stream takes. */
  public int heapBytes() {
    return encoder == null ? 0 : encoder.heapBytes();
  }

  public void flush() {
    if (encoder != null) {
      encoder.flush();
      try {
        out.flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public void close() {
    Encoder last = encoder;
    if (last != null) {
      encoder = null;
      try (out;
          last) {
        last.flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
