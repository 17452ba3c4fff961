package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteEncoding;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.DoubleEncoding;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.encoding.StringEncoding;

/**
 * What a column holds; its first byte says so. The order of the constants is part of the format.
 */
public enum ColumnKind {
  INTEGERS,
  DOUBLES,
  TAGS,
  STRINGS,
  BYTES,

  /** No values, but the records after the first that bring a column or a type into the frame. */
  FIRST_USES;

  @SuppressWarnings("EnumOrdinal")
  final int code = ordinal();

  /**
   * Reads the start of a column, to tell if a compressor may shrink it: it holds plain text, raw
   * bytes, or numbers that hardly packed.
   */
  public static boolean isCompressible(ByteSource column) {
    int code = column.getByte();
    if (code == INTEGERS.code || code == DOUBLES.code) {
      int count = column.getCount(Frame.MAX_VALUES);
      return code == INTEGERS.code
          ? LongEncoding.isLoose(count, column.remaining())
          : DoubleEncoding.isLoose(column.getByte(), count, column.remaining());
    }
    if (code != STRINGS.code) {
      return code == BYTES.code && column.getByte() == ByteEncoding.PLAIN;
    }
    column.getUnsigned(); // The number of strings.
    return StringEncoding.byteEncoding(column.getByte()) == ByteEncoding.PLAIN;
  }

  /**
   * How many of a column's last bytes are the text of strings. Nothing else is needed to skip them.
   */
  public static int textLength(ByteSource column, Scratch scratch) {
    if (column.getByte() != STRINGS.code) {
      return 0;
    }
    int count = column.getCount(Frame.MAX_VALUES);
    int encoding = column.getByte();
    LongEncoding.unpack(column, new long[count], count, scratch);
    if (StringEncoding.isDictionary(encoding)) {
      StringEncoding.unpackEntryHeads(column, count, scratch);
    }
    return column.remaining();
  }
}
