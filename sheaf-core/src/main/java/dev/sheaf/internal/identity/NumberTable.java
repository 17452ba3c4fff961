package dev.sheaf.internal.identity;

import dev.sheaf.SheafException;

/**
 * An open-addressing table from hashes to objects' numbers. It holds no references, so the
 * collector need not scan it.
 */
final class NumberTable {
  private static final int FIRST_CAPACITY = 1024;
  private static final int MAX_KEPT_CAPACITY = 4096;
  private static final int MAX_CACHED_CAPACITY = 1 << 18;
  private static final int MAX_CAPACITY = 1 << 29;
  private static final int MAX_BASE = 1 << 24;
  private static final long[] EMPTY = new long[1];

  /** A hash in the high half, and {@link #base} plus a number in the low half. */
  private long[] entries = EMPTY;

  /** An entry below this is of an earlier record, and counts as empty. That spares clearing. */
  private int base = 1;

  /** One more than the highest low half. */
  private int nextBase = 1;

  private int size;

  @SuppressWarnings(
      "UnusedVariable") // Java has no prefetch; this keeps the JIT from dropping loads.
  private long fetched;

  /** The first slot that has the hash, or else is empty. */
  int slotOf(int hash) {
    return search(hash, hash);
  }

  /** The same, from past a slot. */
  int slotAfter(int slot, int hash) {
    return search(slot + 1, hash);
  }

  private int search(int from, int hash) {
    long[] table = entries;
    int mask = table.length - 1;
    int slot = from & mask;
    while ((int) table[slot] >= base && (int) (table[slot] >>> Integer.SIZE) != hash) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** Whether the table has outgrown the processor's nearer caches. */
  boolean isLarge() {
    return entries.length > MAX_CACHED_CAPACITY;
  }

  /** Prefetches the slots for some hashes, so that their cache misses overlap. */
  void fetch(int[] hashes) {
    long any = 0;
    for (int hash : hashes) {
      any |= entries[hash & (entries.length - 1)];
    }
    fetched = any;
  }

  /** The number in a slot, or {@link Identities#UNKNOWN} if it is empty. */
  int numberAt(int slot) {
    return Math.max((int) entries[slot] - base, Identities.UNKNOWN);
  }

  /** Fills the empty slot at which a search for the hash ended. */
  void put(int slot, int hash, int number) {
    long entry = (long) hash << Integer.SIZE | (base + number);
    nextBase = Math.max(nextBase, base + number + 1);
    // A collision costs a mispredicted branch, so a table that fits the cache is kept sparse.
    if (++size > entries.length >> (entries.length < MAX_KEPT_CAPACITY ? 3 : 1)) {
      grow();
      insert(entry);
    } else {
      entries[slot] = entry;
    }
  }

  private void grow() {
    long[] old = entries;
    if (old.length < MAX_CAPACITY) {
      entries = new long[Math.max(FIRST_CAPACITY, old.length * (old.length < 1 << 18 ? 4 : 2))];
      for (long entry : old) {
        if ((int) entry >= base) {
          insert(entry);
        }
      }
    } else if (size > MAX_CAPACITY / 8 * 7) {
      throw new SheafException("Cannot write a record of more than " + size + " objects", null);
    }
  }

  private void insert(long entry) {
    int mask = entries.length - 1;
    int slot = (int) (entry >>> Integer.SIZE) & mask;
    while ((int) entries[slot] >= base) {
      slot = (slot + 1) & mask;
    }
    entries[slot] = entry;
  }

  /** Keeps the array if it suited this record, since the next is mostly alike. */
  void clear() {
    if (nextBase > MAX_BASE
        || entries.length > Math.min(MAX_KEPT_CAPACITY, Math.max(FIRST_CAPACITY, 128L * size))) {
      entries = EMPTY;
      nextBase = 1;
    }
    base = nextBase;
    size = 0;
  }
}
