package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.PackedView;
import dev.sheaf.internal.encoding.StringEncoding;
import dev.sheaf.internal.encoding.Text;
import org.jspecify.annotations.Nullable;

/** A string column of a frame that is being scanned. No string is built until it is asked for. */
public final class ScannedStrings extends ScannedColumn {
  private final StringSource column;

  /** The column's dictionary, once it has been unpacked. */
  @Nullable LazyStrings entries;

  private @Nullable PackedView codeView;

  ScannedStrings(StringSource column, ByteSource bytes) {
    super(column.frame, bytes);
    this.column = column;
  }

  /** The dictionary's entries, or all the strings if there is no dictionary. */
  public LazyStrings texts() {
    unpackInto(column);
    return entries != null ? entries : column.text.strings(column.numbers, count);
  }

  /** Which of {@link #texts} each string is, or null if there is no dictionary. */
  public long @Nullable [] codes() {
    unpackInto(column);
    return entries == null ? null : column.numbers;
  }

  /** Unpacks the dictionary alone, and returns its codes. Null if all should be unpacked. */
  @Nullable PackedView codeView() {
    if (codeView == null && isSparse()) {
      ByteSource in = packedValues();
      int encoding = in.getByte();
      codeView = StringEncoding.isDictionary(encoding) ? PackedView.of(in, count) : null;
      if (codeView != null) {
        try (PackingBuffers buffers = PackingBuffers.borrow()) {
          column.unpackDictionary(encoding, in, count, buffers.scratch);
        }
      }
    }
    return isSparse() ? codeView : null;
  }

  /** Passes over the bytes of a range of strings. Long ones have theirs in other columns. */
  void skipText(int from, int to) {
    boolean someLong = column.hasLongStrings();
    boolean single = to - from == 1;
    if (!isPacked()) {
      column.skipText(from, to);
    } else if (someLong || (single && column.frame.hasUnusedColumns() && mayBeLong(from))) {
      unpackInto(column);
    }
    if (!isPacked() && entries == null && (someLong || single)) {
      for (int i = from; i < to; i++) {
        if (column.numbers[i] == Text.LONG_HEAD) {
          column.longStrings().skip();
        }
      }
    }
  }

  /** Whether a string that is still packed could be the first to use the columns of long ones. */
  private boolean mayBeLong(int index) {
    ByteSource in = packedValues();
    if (StringEncoding.isDictionary(in.getByte())) {
      return false;
    }
    PackedView heads = PackedView.of(in, count);
    return heads == null || heads.get(index) == Text.LONG_HEAD;
  }
}
