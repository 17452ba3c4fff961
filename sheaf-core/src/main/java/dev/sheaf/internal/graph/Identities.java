package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import org.jspecify.annotations.Nullable;

/** Numbers the objects of one record in the order met. */
final class Identities {
  static final int UNKNOWN = -1;

  /** An object's first identity hash costs as much as scanning this many. */
  private static final int MAX_SCANNED = 96;

  private static final int[] NO_TABLE = {};

  private final Slots objects = new Slots();

  /** Open addressing over pairs: an object's hash, then its number plus one. */
  private int[] table = NO_TABLE;

  int size() {
    return objects.size();
  }

  /**
   * Starts a record. Objects of earlier ones are forgotten, but stay reachable until {@link
   * #clear}.
   */
  void start(@Nullable Object root) {
    objects.restart(root);
  }

  /** Whether the record has so many objects that it must be cleared before the next starts. */
  boolean isHashed() {
    return objects.size() >= MAX_SCANNED;
  }

  /** Clears, and moves to young memory. */
  void renew() {
    clear();
    objects.renew();
  }

  int find(Object object) {
    return objects.size() > MAX_SCANNED
        ? table[slotOf(object, System.identityHashCode(object)) + 1] - 1
        : objects.indexOf(object);
  }

  /** Gives the object the next number, unless it has one. Returns whether it was new. */
  boolean add(Object object) {
    if (objects.size() >= MAX_SCANNED) {
      return addHashed(object);
    }
    if (objects.indexOf(object) != UNKNOWN) {
      return false;
    }
    objects.set(objects.addEmpty(), object);
    return true;
  }

  private boolean addHashed(Object object) {
    if (objects.size() >= table.length / 4) {
      growTable();
    }
    int hash = System.identityHashCode(object);
    int slot = slotOf(object, hash);
    if (table[slot + 1] != 0) {
      return false;
    }
    objects.set(objects.addEmpty(), object);
    table[slot] = hash;
    table[slot + 1] = objects.size();
    return true;
  }

  private int slotOf(Object object, int hash) {
    int mask = table.length - 1;
    int slot = (hash << 1) & mask;
    while (table[slot + 1] != 0
        && (table[slot] != hash || objects.get(table[slot + 1] - 1) != object)) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private void growTable() {
    int[] old = table;
    int count = objects.size();
    if (old == NO_TABLE) {
      table = new int[16 * Integer.highestOneBit(MAX_SCANNED)];
      for (int i = 0; i < count; i++) {
        insert(System.identityHashCode(objects.get(i)), i + 1);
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

  /** Forgets the record, and keeps none of it alive. */
  void clear() {
    if (isHashed()) {
      table = NO_TABLE;
    }
    objects.clear();
  }
}
