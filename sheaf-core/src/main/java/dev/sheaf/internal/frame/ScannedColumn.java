package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.DoubleEncoding;
import dev.sheaf.internal.encoding.PackedView;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A column of a frame that is being scanned. It stays packed until a filter needs its values, or
 * many records are built. A few values are read by random access, if the encoding allows that.
 */
class ScannedColumn {
  final int count;
  private final FrameReader frame;
  private final ByteSource bytes;
  private boolean packed = true;
  private @Nullable PackedView integers;
  private @Nullable IntToDoubleFunction doubles;

  ScannedColumn(FrameReader frame, ByteSource bytes) {
    this.frame = frame;
    this.bytes = bytes;
    count = bytes.copy().getCount(Frame.MAX_VALUES);
  }

  final boolean isPacked() {
    return packed;
  }

  /** Whether the column is packed, and so few values will be read that it should stay so. */
  final boolean isSparse() {
    return packed && frame.isSparse();
  }

  final void unpackInto(Source column) {
    if (packed) {
      packed = false;
      frame.unpack(column, bytes);
    }
  }

  /** The packed values, from their encoding's code on. */
  final ByteSource packedValues() {
    ByteSource values = bytes.copy();
    values.getUnsigned();
    return values;
  }

  /** Null if the column should be unpacked instead. */
  final @Nullable PackedView integers() {
    if (integers == null && isSparse()) {
      integers = PackedView.of(packedValues(), count);
    }
    return isSparse() ? integers : null;
  }

  /** Null if the column should be unpacked instead. */
  final @Nullable IntToDoubleFunction doubles() {
    if (doubles == null && isSparse()) {
      doubles = DoubleEncoding.view(packedValues(), count);
    }
    return isSparse() ? doubles : null;
  }
}
