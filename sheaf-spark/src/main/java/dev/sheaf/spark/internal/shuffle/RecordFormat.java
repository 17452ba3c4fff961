package dev.sheaf.spark.internal.shuffle;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Puts records into {@link PartitionBuffers}, as the bytes that their serializer reads. */
interface RecordFormat {
  /** Copies the record, which its source may go on to reuse. */
  void add(int partition, @Nullable Object key, Object value) throws IOException;

  /** Moves any records that the format still holds into the buffers. More records may follow. */
  void flush() throws IOException;
}
