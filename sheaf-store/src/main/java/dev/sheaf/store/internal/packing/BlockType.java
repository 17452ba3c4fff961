package dev.sheaf.store.internal.packing;

/** What a block's body is. The order of the constants is part of the format. */
enum BlockType {
  /** The content itself. */
  BYTES,
  /** Spark's rows, each after its length. */
  ROWS,
  /** Spark's rows, each after its length and its sort prefix. */
  SORTED_ROWS,
  /** Sheaf's row frames. */
  FRAMES;

  static final int MAGIC = 0xC0;

  /** The version that writers write. Readers also read all earlier ones. */
  static final int VERSION = 2;

  /** Set beside the type in a stream's last block. */
  static final int LAST = 0x80;

  /** The most content in a block of records, which bounds what a reader allocates. */
  static final int MAX_CONTENT = 1 << 19;

  /** Packing can enlarge bytes that only look like rows, but not beyond this. */
  static final int MAX_BODY = 2 * MAX_CONTENT;

  /** The largest column frame that is a block by itself. It leaves room for segments' heads. */
  static final int MAX_FRAME = 1000 << 10;

  @SuppressWarnings("EnumOrdinal")
  final int code = ordinal();
}
