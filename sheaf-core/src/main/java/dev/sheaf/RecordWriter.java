package dev.sheaf;

import dev.sheaf.internal.OpenWriter;
import java.io.Closeable;
import java.io.Flushable;
import org.jspecify.annotations.Nullable;

/**
 * Writes records to a stream, for one thread at a time. A failure of the stream surfaces as {@link
 * java.io.UncheckedIOException}.
 *
 * @param <T> the type of the records
 */
public final class RecordWriter<T extends @Nullable Object> implements Closeable, Flushable {
  private final OpenWriter writer;

  RecordWriter(OpenWriter writer) {
    this.writer = writer;
  }

  /**
   * Copies the record's values, so the caller may change it afterwards.
   *
   * @throws SheafException if the record cannot be written; it is then left out, and the writer can
   *     go on
   */
  public void write(T record) {
    writer.write(record, false);
  }

  /** Sends all records so far. Records pack best in long runs, so flush no more than needed. */
  @Override
  public void flush() {
    writer.flush();
  }

  /** Sends the remaining records and closes the stream. Closing again does nothing. */
  @Override
  public void close() {
    writer.close();
  }
}
