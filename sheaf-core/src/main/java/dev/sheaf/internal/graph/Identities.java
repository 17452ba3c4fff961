package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import java.util.Arrays;

/** Numbers the objects of one record in the order met. */
final class Identities {
  static final int UNKNOWN = -1;

  /** An object's first identity hash costs as much as scanning this many. */
  private static final int MAX_SCANNED = 96;

  private static final int FIRST_CAPACITY = 16;
  private static final int[] NO_TABLE = {};

  private Object[] objects = new Object[FIRST_CAPACITY];
  private int count;

  /** Open addressing over pairs: an object's hash, then its number plus one. */
  private int[] table = NO_TABLE;

  int find(Object object) {
    if (count > MAX_SCANNED) {
      return table[slotOf(object, System.identityHashCode(object)) + 1] - 1;
    }
    Object[] known = objects;
    for (int i = 0; i < count; i++) {
      if (known[i] == object) {
        return i;
      }
    }
    return UNKNOWN;
  }

  /** Gives the object the next number, unless it has one. Returns whether it was new. */
  boolean add(Object object) {
    if (count >= MAX_SCANNED) {
      return addHashed(object);
    }
    if (find(object) != UNKNOWN) {
      return false;
    }
    append(object);
    return true;
  }

  private void append(Object object) {
    if (count == objects.length) {
      objects = Arrays.copyOf(objects, count + Math.max(count / 2, FIRST_CAPACITY));
    }
    objects[count++] = object;
  }

  private boolean addHashed(Object object) {
    if (count >= table.length / 4) {
      growTable();
    }
    int hash = System.identityHashCode(object);
    int slot = slotOf(object, hash);
    if (table[slot + 1] != 0) {
      return false;
    }
    append(object);
    table[slot] = hash;
    table[slot + 1] = count;
    return true;
  }

  private int slotOf(Object object, int hash) {
    int mask = table.length - 1;
    int slot = (hash << 1) & mask;
    while (table[slot + 1] != 0
        && (table[slot] != hash || objects[table[slot + 1] - 1] != object)) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private void growTable() {
    int[] old = table;
    if (old == NO_TABLE) {
      table = new int[16 * Integer.highestOneBit(MAX_SCANNED)];
      for (int i = 0; i < count; i++) {
        insert(System.identityHashCode(objects[i]), i + 1);
      }
    } else if (old.length < 1 << 30) {
      table = new int[2 * old.length];
      for (int slot = 0; slot < old.length; slot += 2) {
        if (old[slot + 1] != 0) {
          insert(old[slot], old[slot + 1]);
        }
      }
    } else if (count >= old.length / 16 * 7) {
      throw new SheafException("Cannot write a record of more than " + count + " objects", null);
    }
  }

  private void insert(int hash, int numberPlusOne) {
    int mask = table.length - 1;
    int slot = (hash << 1) & mask;
    while (table[slot + 1] != 0) {
      slot = (slot + 2) & mask;
    }
    table[slot] = hash;
    table[slot + 1] = numberPlusOne;
  }

  /** Forgets the record, and keeps none of it alive. Returns whether it had objects. */
  boolean clear() {
    if (count == 0) {
      return false;
    }
    if (table != NO_TABLE) {
      table = NO_TABLE;
      objects = new Object[FIRST_CAPACITY];
    } else {
      Arrays.fill(objects, 0, count, null);
    }
    count = 0;
    return true;
  }

  /** Moves to a new array between records: a store into a young one skips the costly barrier. */
  void rejuvenate() {
    objects = new Object[objects.length];
  }
}
