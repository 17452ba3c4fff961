package dev.sheaf.store;

import dev.sheaf.Explanation;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Writes values to one {@link ObjectOutputStream}. */
final class JavaSerializationStream implements SerializationStream {
  private final ObjectOutputStream out;
  private final int reset;
  private final boolean explain;
  private int sinceReset;
  private boolean closed;

  JavaSerializationStream(OutputStream out, int reset, boolean explain) {
    this.reset = reset;
    this.explain = explain;
    try {
      this.out = new ObjectOutputStream(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public SerializationStream writeObject(@Nullable Object value) {
    if (closed) {
      throw new IllegalStateException("The stream is closed");
    }
    try {
      out.writeObject(value);
      if (reset > 0 && ++sinceReset == reset) {
        out.reset();
        sinceReset = 0;
      }
      return this;
    } catch (ObjectStreamException e) {
      throw new SheafException("Java serialization failed: " + e + explanation(value), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String explanation(@Nullable Object value) {
    if (!explain || value == null) {
      return "";
    }
    Explanation explanation = Sheaf.explain(value);
    return explanation.isSerializable() ? "" : "\n" + explanation;
  }

  @Override
  public void flush() {
    try {
      if (!closed) {
        out.flush();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      if (!closed) {
        closed = true;
        out.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
