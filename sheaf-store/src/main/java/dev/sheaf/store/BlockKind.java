package dev.sheaf.store;

/** What a block is for, which decides how a {@link SerializerManager} stores it. */
public enum BlockKind {
  /** A shuffle's output. Compressed unless {@code spark.shuffle.compress} is off. */
  SHUFFLE,
  /** A shuffle's temporary file. Compressed unless {@code spark.shuffle.compress} is off. */
  TEMP_SHUFFLE,
  /** A broadcast value. Compressed unless {@code spark.broadcast.compress} is off. */
  BROADCAST,
  /** Data spilled to disk. Compressed unless {@code spark.shuffle.spill.compress} is off. */
  SPILL,
  /** A cached partition. Compressed if {@code spark.rdd.compress} is on. */
  RDD,
  /** Data from a streaming receiver. Never compressed, and always in the default serializer. */
  STREAM,
  /** Anything else, such as a task's result. Never compressed. */
  OTHER
}
