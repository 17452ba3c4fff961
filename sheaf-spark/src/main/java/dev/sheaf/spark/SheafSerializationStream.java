package dev.sheaf.spark;

import dev.sheaf.internal.OpenWriter;
import dev.sheaf.spark.internal.Checked;
import dev.sheaf.spark.internal.shuffle.ColumnStream;
import java.io.UncheckedIOException;
import org.apache.spark.serializer.SerializationStream;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/**
 * Spark's stream of records, written by Sheaf. It ignores class tags, since shuffles pass no
 * meaningful ones.
 */
final class SheafSerializationStream extends SerializationStream implements ColumnStream {
  private final OpenWriter writer;

  SheafSerializationStream(OpenWriter writer) {
    this.writer = writer;
  }

  @Override
  public <T> SerializationStream writeObject(T value, ClassTag<T> tag) {
    return write(value, false);
  }

  @Override
  public <T> SerializationStream writeKey(T key, ClassTag<T> tag) {
    return write(key, true);
  }

  /** Does not keep the value alive afterwards: a shuffle has a stream open for each partition. */
  @Override
  public <T> SerializationStream writeValue(T value, ClassTag<T> tag) {
    write(value, false);
    writer.releaseRecord();
    return this;
  }

  private SerializationStream write(@Nullable Object record, boolean key) {
    try {
      writer.write(record, key);
      return this;
    } catch (UncheckedIOException e) {
      throw Checked.rethrow(e);
    }
  }

  @Override
  public long heapBytes() {
    return writer.heapBytes();
  }

  @Override
  public void flush() {
    try {
      writer.flush();
    } catch (UncheckedIOException e) {
      throw Checked.rethrow(e);
    }
  }

  @Override
  public void close() {
    try {
      writer.close();
    } catch (UncheckedIOException e) {
      throw Checked.rethrow(e);
    }
  }
}
