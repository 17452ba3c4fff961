package dev.sheaf.bench.peers;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.fory.Fory;
import org.apache.fory.memory.MemoryBuffer;
import org.apache.spark.serializer.DeserializationStream;
import scala.reflect.ClassTag;

/** Reads what {@link ForyListWriter} wrote. The caller must know the number of records. */
final class ForyListReader extends DeserializationStream {
  private final Fory fory;
  private final MemoryBuffer buffer;
  private final DataInputStream in;
  private List<?> list = List.of();
  private int next;

  ForyListReader(Fory fory, MemoryBuffer buffer, InputStream in) {
    this.fory = fory;
    this.buffer = buffer;
    this.in = new DataInputStream(in);
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> T readObject(ClassTag<T> tag) {
    if (next == list.size()) {
      readList();
    }
    return (T) list.get(next++);
  }

  private void readList() {
    try {
      int length = in.readInt();
      buffer.ensure(length);
      in.readFully(buffer.getHeapMemory(), 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    buffer.readerIndex(0);
    list = (List<?>) fory.deserialize(buffer);
    next = 0;
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
