package dev.sheaf.store.internal.column;

/** What a column's values are. The order of the constants is part of the format. */
public enum TypeKind {
  NULL(Storage.WORD, 8),
  BOOLEAN(Storage.WORD, 1),
  BYTE(Storage.WORD, 1),
  SHORT(Storage.WORD, 2),
  INT(Storage.WORD, 4),
  LONG(Storage.WORD, 8),
  FLOAT(Storage.WORD, 4),
  DOUBLE(Storage.WORD, 8),
  /** Up to 18 digits, unscaled. */
  DECIMAL(Storage.WORD, 8),
  /** The unscaled value's low 64 bits, and how its high 64 differ from their sign. */
  WIDE_DECIMAL(Storage.FIELDS, 8),
  /** Bytes that are meant to be UTF-8, but need not be. */
  STRING(Storage.BYTES, 8),
  BINARY(Storage.BYTES, 8),
  /** Days since 1970. */
  DATE(Storage.WORD, 4),
  /** Microseconds since 1970 in UTC. */
  TIMESTAMP(Storage.WORD, 8),
  /** Microseconds since 1970 in no time zone. */
  TIMESTAMP_NTZ(Storage.WORD, 8),
  /** Nanoseconds since midnight. */
  TIME(Storage.WORD, 8),
  /** Months. */
  YEAR_MONTH_INTERVAL(Storage.WORD, 4),
  /** Microseconds. */
  DAY_TIME_INTERVAL(Storage.WORD, 8),
  CALENDAR_INTERVAL(Storage.FIELDS, 8),
  TIMESTAMP_NANOS(Storage.FIELDS, 8),
  TIMESTAMP_NTZ_NANOS(Storage.FIELDS, 8),
  VARIANT(Storage.FIELDS, 8),
  ARRAY(Storage.ELEMENTS, 8),
  MAP(Storage.ELEMENTS, 8),
  STRUCT(Storage.FIELDS, 8);

  /** What a {@link Column} holds in the word that it has for each value. */
  public enum Storage {
    /** The value itself, or the bits of a float or double, with the sign extended. */
    WORD,
    /** A {@linkplain Column#span span} of the column's bytes. */
    BYTES,
    /** A {@linkplain Column#span span} of its children's values. */
    ELEMENTS,
    /** Nothing. Each child has a value at the same index, which is null if the column's is. */
    FIELDS
  }

  private final Storage storage;
  private final int width;

  TypeKind(Storage storage, int width) {
    this.storage = storage;
    this.width = width;
  }

  public Storage storage() {
    return storage;
  }

  /** Whether this is a struct, an array or a map. */
  public boolean isNested() {
    return this == STRUCT || storage == Storage.ELEMENTS;
  }

  /** How many bytes of a value's word matter. */
  public int width() {
    return width;
  }
}
