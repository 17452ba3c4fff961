package dev.sheaf.store.internal.file;

/**
 * What the writer and the reader of table files agree on. See {@code
 * docs/reference/table-format.md}.
 */
final class TableFormat {
  /** Starts and ends a file: the byte 0x89 and then "SheafT", LF, as a little-endian number. */
  static final long MAGIC = 0x0A54_6661_6568_5389L;

  static final int VERSION = 2;

  /** The version that packed a struct's fields inside their column's page. It is still read. */
  static final int INLINE_FIELDS_VERSION = 1;

  /** The most rows in a batch, which bounds what a reader allocates for a few bytes. */
  static final int MAX_BATCH_ROWS = 1 << 14;

  /** The checksum after each page. */
  static final int PAGE_OVERHEAD = Integer.BYTES;

  private TableFormat() {}
}
