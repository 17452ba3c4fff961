package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.CHEAP;
import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds an unboxed value among the constants of a long IN list or CASE. */
public final class ConstantSet {
  private static final int ABSENT = -1;

  private final List<Object> constants;
  private final Map<String, Integer> strings = new HashMap<>();

  /** An open hash table of numbers, at most a quarter full. */
  private final long[] keys;

  private final int[] indexes;
  private final int shift;

  /** Takes distinct constants of one type, in SQL's order. */
  public ConstantSet(List<Object> constants) {
    this.constants = constants;
    keys = new long[Integer.highestOneBit(constants.size()) * 8];
    indexes = new int[keys.length];
    shift = Long.numberOfLeadingZeros(keys.length - 1);
    Arrays.fill(indexes, ABSENT);
    for (int i = 0; i < constants.size(); i++) {
      Object constant = constants.get(i);
      if (constant instanceof String text) {
        strings.put(text, i);
      } else if (constant instanceof Number number && !(constant instanceof BigDecimal)) {
        boolean floating = number instanceof Double || number instanceof Float;
        long key = floating ? bits(number.doubleValue()) : number.longValue();
        int slot = slot(key);
        keys[slot] = key;
        indexes[slot] = i;
      }
    }
  }

  private int slot(long key) {
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> shift);
    while (indexes[slot] != ABSENT && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }

  /** Adding zero turns -0.0 into 0.0. */
  private static long bits(double value) {
    return Double.doubleToLongBits(value + 0.0);
  }

  /** The index of a value among the constants; negative if it is not there. */
  @Traits(TOTAL)
  public static int indexOf(long value, ConstantSet set) {
    return set.indexes[set.slot(value)];
  }

  @Traits(TOTAL)
  public static int indexOf(int value, ConstantSet set) {
    return indexOf((long) value, set);
  }

  @Traits(TOTAL)
  public static int indexOf(double value, ConstantSet set) {
    return indexOf(bits(value), set);
  }

  @Traits(TOTAL)
  public static int indexOf(float value, ConstantSet set) {
    return indexOf(bits(value), set);
  }

  @Traits(TOTAL)
  public static int indexOf(String value, ConstantSet set) {
    return set.strings.getOrDefault(value, ABSENT);
  }

  @Traits(TOTAL)
  public static int indexOf(BigDecimal value, ConstantSet set) {
    return Collections.binarySearch(set.constants, value, Ordering::compareBoxed);
  }

  /** The result that stands at an index from {@code indexOf}, or null. */
  @Traits({TOTAL, NULLABLE, CHEAP})
  public static @Nullable Object resultAt(int index, List<?> results) {
    return index < 0 ? null : results.get(index);
  }

  @Override
  public String toString() {
    return constants.size() + " constants";
  }
}
