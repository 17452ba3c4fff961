package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Sorts the slots of a run of frames into columns. A slot is the n-th number, or the n-th text, of
 * each frame of one group. Where records hold lists, one field fills many short slots, which pack
 * better and faster as one column.
 */
final class SharedColumns {
  private SharedColumns() {}

  /** Gives each slot a column of its own. */
  static <S> List<List<S>> none(List<S> slots) {
    List<List<S>> columns = new ArrayList<>(slots.size());
    slots.forEach(slot -> columns.add(List.of(slot)));
    return columns;
  }

  /** Joins the slots that have equal keys, and writes each slot's column to the context's body. */
  static <S> List<List<S>> write(List<S> slots, Function<S, Object> key, BlockContext context) {
    Map<Object, Integer> known = new HashMap<>();
    long[] columns = new long[slots.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = known.computeIfAbsent(key.apply(slots.get(i)), any -> known.size());
    }
    if (columns.length > 0) {
      LongEncoding.pack(columns, columns.length, context.body, context.scratch);
    }
    return sort(slots, columns);
  }

  static <S> List<List<S>> read(ByteSource in, List<S> slots, BlockContext context) {
    long[] columns = new long[slots.size()];
    if (columns.length > 0) {
      LongEncoding.unpack(in, columns, columns.length, context.scratch);
    }
    return sort(slots, columns);
  }

  private static <S> List<List<S>> sort(List<S> slots, long[] columnOfSlot) {
    List<List<S>> columns = new ArrayList<>();
    for (int i = 0; i < columnOfSlot.length; i++) {
      int column = ByteSource.checkCount(columnOfSlot[i], columns.size());
      if (column == columns.size()) {
        columns.add(new ArrayList<>(1));
      }
      columns.get(column).add(slots.get(i));
    }
    return columns;
  }
}
