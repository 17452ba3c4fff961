package dev.sheaf.store.internal.column;

import dev.sheaf.store.internal.packing.ByteStrings;
import dev.sheaf.store.internal.packing.ValueBytes;
import java.util.Arrays;

/**
 * One column of a batch of rows, unpacked. Each value has a word, whose meaning the {@link
 * TypeKind.Storage} gives, and a byte that is 1 if the value is null. A null's word is zero. Loops
 * work on these arrays directly, and the next batch uses them again.
 */
public final class Column {
  /** How far the array of {@link #bytes} reaches past them, so that loops can use whole words. */
  public static final int PADDING = ByteStrings.PADDING;

  /** The most values in a column, and the most bytes. */
  public static final int MAX_SIZE = Integer.MAX_VALUE - 2 * PADDING;

  private final ColumnType type;
  private final Column[] children;
  private final ValueBytes bytes = new ValueBytes();
  private long[] words = {};
  private byte[] nulls = {};
  private int size;
  private int nullCount;

  public Column(ColumnType type) {
    this.type = type;
    children = type.children().stream().map(Column::new).toArray(Column[]::new);
  }

  /** The word for a stretch of bytes or of values. */
  public static long span(int start, int length) {
    return (long) start << Integer.SIZE | length;
  }

  public static int start(long span) {
    return (int) (span >>> Integer.SIZE);
  }

  public static int length(long span) {
    return (int) span;
  }

  public ColumnType type() {
    return type;
  }

  public TypeKind kind() {
    return type.kind();
  }

  public int size() {
    return size;
  }

  public long[] words() {
    return words;
  }

  public byte[] nulls() {
    return nulls;
  }

  public int nullCount() {
    return nullCount;
  }

  public boolean isNull(int index) {
    return nulls[index] != 0;
  }

  /** What the spans of a string or binary column refer to. */
  public ValueBytes bytes() {
    return bytes;
  }

  public int childCount() {
    return children.length;
  }

  public Column child(int index) {
    return children[index];
  }

  /**
   * Adds values, whose words and null bytes the caller must set. Returns the first one's index. It
   * may replace the arrays.
   */
  public int extend(int count) {
    int first = size;
    size = Math.addExact(first, count);
    if (size > words.length) {
      int capacity = Math.max(size, (int) Math.min(2L * first, MAX_SIZE));
      words = Arrays.copyOf(words, capacity);
      nulls = Arrays.copyOf(nulls, capacity);
    }
    return first;
  }

  /** Notes that this many of the added values are null. */
  public void addNullCount(int count) {
    nullCount += count;
  }

  public void clear() {
    size = 0;
    nullCount = 0;
    bytes.clear();
    for (Column child : children) {
      child.clear();
    }
  }

  /** Fills an empty column with nulls. */
  void fillNulls(int count) {
    extend(count);
    nullCount = count;
    Arrays.fill(words, 0, count, 0);
    Arrays.fill(nulls, 0, count, (byte) 1);
    if (kind().storage() == TypeKind.Storage.FIELDS) {
      for (Column child : children) {
        child.fillNulls(count);
      }
    }
  }

  /** Drops all values but those at the first {@code count} indexes, which ascend. */
  void retain(int[] indexes, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      words[i] = words[indexes[i]];
      nulls[i] = nulls[indexes[i]];
      kept += nulls[i];
    }
    size = count;
    nullCount = kept;
    if (kind().storage() == TypeKind.Storage.ELEMENTS) {
      indexes = renumberElements();
      count = indexes.length;
    }
    for (Column child : children) {
      child.retain(indexes, count);
    }
  }

  /** Puts the spans end to end, and returns the indexes that they used to cover. */
  private int[] renumberElements() {
    int total = 0;
    for (int i = 0; i < size; i++) {
      total += length(words[i]);
    }
    int[] elements = new int[total];
    for (int i = 0, at = 0; i < size; i++) {
      long span = words[i];
      words[i] = span(at, length(span)) & (nulls[i] - 1L);
      for (int k = 0; k < length(span); k++) {
        elements[at++] = start(span) + k;
      }
    }
    return elements;
  }
}
