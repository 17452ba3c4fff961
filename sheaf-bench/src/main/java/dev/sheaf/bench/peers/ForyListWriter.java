package dev.sheaf.bench.peers;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.fory.Fory;
import org.apache.fory.memory.MemoryBuffer;
import org.apache.spark.serializer.SerializationStream;
import scala.reflect.ClassTag;

/** Writes records as lists, each after its length, so Fory names a class once for many records. */
final class ForyListWriter extends SerializationStream {
  private static final int LIST_SIZE = 1024;

  private final Fory fory;
  private final MemoryBuffer buffer;
  private final DataOutputStream out;
  private final List<Object> list = new ArrayList<>();

  ForyListWriter(Fory fory, MemoryBuffer buffer, OutputStream out) {
    this.fory = fory;
    this.buffer = buffer;
    this.out = new DataOutputStream(out);
  }

  @Override
  public <T> SerializationStream writeObject(T record, ClassTag<T> tag) {
    list.add(record);
    if (list.size() == LIST_SIZE) {
      flush();
    }
    return this;
  }

  @Override
  public void flush() {
    if (list.isEmpty()) {
      return;
    }
    buffer.writerIndex(0);
    fory.serialize(buffer, list);
    list.clear();
    try {
      out.writeInt(buffer.writerIndex());
      out.write(buffer.getHeapMemory(), 0, buffer.writerIndex());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    flush();
    try {
      out.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
