package dev.sheaf.internal.frame;

/**
 * What a column holds; its first byte says so. The order of the constants is part of the format.
 */
public enum ColumnType {
  INTEGERS,
  DOUBLES,
  TAGS,
  STRINGS,
  BYTES;

  @SuppressWarnings("EnumOrdinal")
  final int code = ordinal();

  /**
   * Whether a column with this first byte may hold text or raw bytes, which a compressor can
   * shrink.
   */
  public static boolean isCompressible(int code) {
    return code >= STRINGS.code;
  }
}
