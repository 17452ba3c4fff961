package dev.sheaf.store.internal.packing;

/** Records that stand end to end, and can be packed into a block's body in two ways. */
interface RecordRun {
  /** The type of a block with such a body. */
  BlockType type();

  int count();

  /** About the size of the records, kept whole, under LZ4. */
  int estimateLz4(Lz4Estimator estimator);

  void packColumns();

  /** Packs the records whole, or returns false if their bytes are best left as they stand. */
  boolean packWhole();
}
