package dev.sheaf.spark.internal.shuffle;

/** A stream of Sheaf's serializer, which gathers records into columns until it is flushed. */
public interface ColumnStream {
  /** About how much of the heap the stream's columns take. */
  long heapBytes();
}
