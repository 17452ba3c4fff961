package dev.sheaf.store.internal.column;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.store.internal.packing.ByteStrings;
import dev.sheaf.store.internal.packing.ByteStrings.Compressor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Packs a column as {@linkplain ColumnType#pageCount pages}. A page holds nulls, then the other
 * values, and then the children that are not fields of a struct. Not thread-safe.
 */
public final class ColumnPacker {
  private final Compressor compressor;
  private final ByteSink page = new ByteSink();
  private final Scratch scratch = new Scratch();
  private final Nulls nulls = new Nulls(scratch);
  private final WordEncoding numbers = new WordEncoding(scratch);

  public ColumnPacker(Compressor compressor) {
    this.compressor = compressor;
  }

  /**
   * Packs a column whose spans stand end to end. Its type and size are not stored.
   *
   * @param pages takes the column and then each field within it, with bytes that it must copy
   */
  public void pack(Column column, BiConsumer<Column, ByteSink> pages) {
    packPages(column, null, pages);
  }

  private void packPages(
      Column column, @Nullable Column parent, BiConsumer<Column, ByteSink> pages) {
    if (parent == null || parent.kind() == TypeKind.STRUCT) {
      scratch.reset();
      page.setSize(0);
      pack(column, parent, page);
      pages.accept(column, page);
    }
    for (int i = 0; i < column.childCount(); i++) {
      packPages(column.child(i), column, pages);
    }
  }

  private void pack(Column column, @Nullable Column parent, ByteSink out) {
    nulls.pack(column, parent, out);
    int present = column.size() - column.nullCount();
    if (present == 0) {
      return;
    }
    boolean hasFields = column.kind().storage() == TypeKind.Storage.FIELDS;
    if (!hasFields) {
      long[] words = column.words();
      if (column.nullCount() > 0) {
        words = scratch.borrow(present + 1);
        Nulls.compact(column, words);
      }
      packValues(column, words, present, out);
      scratch.reset();
    }
    for (int i = 0; column.kind() != TypeKind.STRUCT && i < column.childCount(); i++) {
      pack(column.child(i), hasFields ? column : null, out);
    }
  }

  private void packValues(Column column, long[] words, int count, ByteSink out) {
    switch (column.kind()) {
      case STRING, BINARY ->
          ByteStrings.pack(column.bytes().array(), words, count, compressor, out);
      case ARRAY, MAP -> {
        long[] lengths = scratch.borrow(count);
        for (int i = 0; i < count; i++) {
          lengths[i] = Column.length(words[i]);
        }
        out.putUnsigned(column.child(0).size());
        numbers.pack(TypeKind.INT, lengths, count, out);
      }
      default -> numbers.pack(column.kind(), words, count, out);
    }
  }
}
