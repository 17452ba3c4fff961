package dev.sheaf.internal.graph;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Foresees how many comparisons a hash table will spend on keys that collide. That grows with the
 * square of their number, whoever fills the table, so it can only be bounded.
 */
public final class Collisions {
  /** In a smaller table no key meets enough others to matter. */
  static final int MIN_KEYS = 1024;

  /** What poor but honest hash functions come to. */
  private static final int FREE_PER_KEY = 256;

  /** Values that cannot be hashed are honest, and each may take a stack overflow to find out. */
  private static final int MAX_FAILURES = 16;

  private static final int MAX_SLOT_BITS = 22;

  private static final Set<Class<?>> ORDERED =
      Set.of(String.class, Integer.class, Long.class, Double.class, UUID.class);

  /** How a table keeps keys that collide. */
  public enum Table {
    /** In a list. */
    CHAINED,
    /** In a tree, if they can be compared, as {@code HashMap} does. */
    TREED,
    /** In the next free slot of twice as many as there are keys, as {@code Set.of} does. */
    PROBED
  }

  private final int shift;
  private final int[] counts;
  private final @Nullable Object[] latest;
  private int failures;

  /** For a table that chains about this many keys. */
  Collisions(int keys) {
    int bits = Math.min(MAX_SLOT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(keys | 1));
    shift = Integer.SIZE - bits;
    counts = new int[1 << bits];
    latest = new Object[1 << bits];
  }

  /**
   * The comparisons that filling a table takes, past those that are free; or some number past the
   * limit.
   */
  static long of(Table table, List<@Nullable Object> keys, long limit) {
    if (table == Table.PROBED) {
      return ofProbing(keys, limit);
    }
    if (table == Table.TREED && areOrdered(keys)) {
      return 0;
    }
    Collisions collisions = new Collisions(keys.size());
    long comparisons = 0;
    for (Object key : keys) {
      comparisons += collisions.add(key);
    }
    return comparisons;
  }

  /**
   * The comparisons for one more key, past those that are free. A hook's parts may be keys or
   * values, so one that just repeats an earlier one is not counted.
   */
  int add(@Nullable Object key) {
    if (failures > MAX_FAILURES) {
      return 0;
    }
    try {
      int slot = (Objects.hashCode(key) * 0x9E3779B9) >>> shift;
      if (counts[slot] >= FREE_PER_KEY && Objects.equals(key, latest[slot])) {
        return 0;
      }
      latest[slot] = key;
      return Math.max(0, counts[slot]++ - FREE_PER_KEY);
    } catch (RuntimeException | StackOverflowError e) {
      failures++;
      return 0; // It is a value, or the table will say what is wrong with it.
    }
  }

  private static boolean areOrdered(List<@Nullable Object> keys) {
    Class<?> type = null;
    for (Object key : keys) {
      if (key != null && key.getClass() != type) {
        if (type != null || !ORDERED.contains(key.getClass())) {
          return false;
        }
        type = key.getClass();
      }
    }
    return true;
  }

  private static long ofProbing(List<@Nullable Object> keys, long limit) {
    int slots = 2 * keys.size();
    BitSet taken = new BitSet(slots);
    long comparisons = -(long) FREE_PER_KEY * keys.size();
    for (Object key : keys) {
      int home = Math.floorMod(Objects.hashCode(key), slots);
      int slot = taken.nextClearBit(home);
      slot = slot < slots ? slot : taken.nextClearBit(0);
      taken.set(slot);
      comparisons += Math.floorMod(slot - home, slots);
      if (comparisons > limit) {
        break;
      }
    }
    return Math.max(0, comparisons);
  }
}
