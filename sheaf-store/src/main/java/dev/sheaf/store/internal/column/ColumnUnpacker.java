package dev.sheaf.store.internal.column;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.store.internal.packing.ByteStrings;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link ColumnPacker} wrote. Whatever the bytes are, it throws {@link
 * MalformedException} or gives a column whose spans are all in range.
 */
final class ColumnUnpacker {
  private final Scratch scratch = new Scratch();
  private final Nulls nulls = new Nulls(scratch);
  private final WordEncoding numbers = new WordEncoding(scratch);

  private IntFunction<ByteSource> pages = page -> new ByteSource();

  /**
   * Replaces the column's values with {@code count} from a page and those that follow it.
   *
   * @param wanted has a 0 for each value that will be dropped unread; null if all are wanted
   */
  void unpack(
      IntFunction<ByteSource> pages, int page, int count, byte @Nullable [] wanted, Column column) {
    this.pages = pages;
    column.clear();
    unpackPage(pages.apply(page), page, count, wanted, column, null);
  }

  private void unpackPage(
      ByteSource in,
      int page,
      int count,
      byte @Nullable [] wanted,
      Column column,
      @Nullable Column struct) {
    scratch.reset();
    unpack(in, page + 1, count, wanted, column, struct);
    if (in.remaining() > 0) {
      throw new MalformedException("bytes follow the end of a column");
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void unpack(
      ByteSource in,
      int nextPage,
      int count,
      byte @Nullable [] wanted,
      Column column,
      @Nullable Column parent) {
    column.extend(count);
    nulls.unpack(in, column, parent);
    int present = count - column.nullCount();
    if (present == 0) {
      column.clear();
      column.fillNulls(count);
      return;
    }
    boolean hasFields = column.kind().storage() == TypeKind.Storage.FIELDS;
    int childSize = count;
    if (!hasFields) {
      long[] words = present < count ? scratch.borrow(present + 1) : column.words();
      childSize = unpackValues(in, column, words, present, wanted);
      if (present < count) {
        nulls.expand(words, column);
        scratch.giveBack();
      }
    }
    for (int i = 0; i < column.childCount(); i++) {
      Column child = column.child(i);
      ByteSource page =
          column.kind() == TypeKind.STRUCT ? pages.apply(nextPage++) : ColumnScan.INLINE;
      if (page != ColumnScan.INLINE) {
        unpackPage(page, nextPage - 1, count, wanted, child, column);
      } else {
        unpack(
            in, nextPage, childSize, hasFields ? wanted : null, child, hasFields ? column : null);
      }
      nextPage += child.type().pageCount();
    }
  }

  /** Returns how many elements the values have. */
  private int unpackValues(
      ByteSource in, Column column, long[] words, int count, byte @Nullable [] wanted) {
    switch (column.kind()) {
      case STRING, BINARY ->
          ByteStrings.unpack(in, words, count, withoutNulls(wanted, column), column.bytes());
      case ARRAY, MAP -> {
        return unpackSpans(in, words, count);
      }
      default -> numbers.unpack(column.kind(), in, words, count);
    }
    return 0;
  }

  private static byte @Nullable [] withoutNulls(byte @Nullable [] wanted, Column column) {
    if (wanted == null || column.nullCount() == 0) {
      return wanted;
    }
    byte[] nulls = column.nulls();
    byte[] present = new byte[column.size() - column.nullCount() + 1];
    for (int i = 0, at = 0; i < column.size(); i++) {
      present[at] = wanted[i];
      at += 1 - nulls[i];
    }
    return present;
  }

  /** The total is stored too, so that one damaged number cannot ask for a huge child. */
  private int unpackSpans(ByteSource in, long[] words, int count) {
    int total = in.getCount(Column.MAX_SIZE);
    numbers.unpack(TypeKind.INT, in, words, count);
    int at = 0;
    for (int i = 0; i < count; i++) {
      int length = ByteSource.checkCount(words[i], total - at);
      words[i] = Column.span(at, length);
      at += length;
    }
    if (at != total) {
      throw new MalformedException("a column has fewer elements than it states");
    }
    return total;
  }
}
