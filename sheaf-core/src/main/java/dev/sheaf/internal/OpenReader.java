package dev.sheaf.internal;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.Decoder;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.scan.Scan;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.internal.trust.ExpectedType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A stream being read. It borrows a pooled decoder until it ends or is closed. */
public final class OpenReader {
  /** What {@link #read} returns after the last record. */
  public static final Object END = Decoder.END;

  private final InputStream in;
  private @Nullable Decoder decoder;
  private @Nullable Scan scan;
  private boolean ended;
  private boolean closed;

  OpenReader(Decoder decoder, InputStream in) {
    this.decoder = decoder;
    this.in = in;
  }

  /** Makes this reader return only the records that pass the filter. Call this before reading. */
  public OpenReader where(Class<?> type, ScanFilter scanFilter) {
    scan =
        new Scan(
            Objects.requireNonNull(decoder),
            type,
            record -> ExpectedType.cast(record, type),
            scanFilter);
    return this;
  }

  /** Says that the stream is a block of an object file, whose frames need larger arrays. */
  public void expectFileFrames() {
    Objects.requireNonNull(decoder).frame().expectFileFrames();
  }

  /** The codec that this reader would use for one of a file's types. */
  public Codec codecOf(Outline.Node type) {
    return Objects.requireNonNull(decoder).codecOf(type);
  }

  /** How many records the filter has rejected so far. */
  public long passedOver() {
    return scan == null ? 0 : scan.passedOver();
  }

  /**
   * Whether the current exception came from the filter, and so does not mean that the data is bad.
   */
  public boolean filterFailed() {
    return scan != null && scan.filterFailed();
  }

  public @Nullable Object read() {
    if (decoder == null) {
      if (!ended) {
        throw new IllegalStateException("The reader is closed");
      }
      return END;
    }
    Object record = scan == null ? decoder.read() : scan.read();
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
   * Closes the underlying stream, once only: in Spark a second close would free another block's
   * buffer.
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
