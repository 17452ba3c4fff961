package dev.sheaf.internal.identity;

import static dev.sheaf.internal.identity.Identities.UNKNOWN;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the numbers of a large record's objects, avoiding identity hashes while it can. The first
 * object with each {@link ContentHash} is found by that hash. The others are searched linearly
 * while they are few.
 */
final class IdentityIndex {
  /** An object's first identity hash costs as much as scanning this many. */
  private static final int MAX_SCANNED = 128;

  private static final int KNOWN_CLASSES = 64;

  private final ObjectList objects;
  private final ContentHash.Finder finder;
  private final @Nullable Class<?>[] classes = new Class<?>[KNOWN_CLASSES];
  private final @Nullable ContentHash[] hashes = new ContentHash[KNOWN_CLASSES];
  private final NumberTable byContent = new NumberTable();
  private final NumberTable byIdentity = new NumberTable();
  private final ObjectList others = new ObjectList();
  private final int[] otherNumbers = new int[MAX_SCANNED];

  /** Whether the index assumes that no object changes after it is inserted. */
  final boolean stable;

  /** The sum of the hashes that read mutable state, as they were when inserted. */
  private long mutableHashes;

  private boolean hasMutable;
  private int lastSlot;

  /** Takes the record's objects by number. */
  IdentityIndex(ObjectList objects, ContentHash.Finder finder, boolean stable) {
    this.stable = stable;
    this.objects = objects;
    this.finder = finder;
  }

  /**
   * Returns the object's number. If it has none, returns {@link Identities#UNKNOWN} and inserts it
   * as {@code next}, unless that is unknown too.
   */
  int findOrInsert(Object object, int next) {
    ContentHash content = hashFor(object.getClass());
    if (content == null) {
      return amongOthers(object, next);
    }
    int hash = content.highBits(object);
    int slot = byContent.slotOf(hash);
    int number = byContent.numberAt(slot);
    if (number == UNKNOWN && next != UNKNOWN) {
      byContent.put(slot, hash, next);
    } else if (number != UNKNOWN && objects.get(number) != object) {
      number = amongOthers(object, next);
    }
    if (number == UNKNOWN && next != UNKNOWN && content.isOfMutableState()) {
      mutableHashes += hash;
      hasMutable = true;
    }
    return number;
  }

  private int amongOthers(Object object, int next) {
    return others.size() < MAX_SCANNED ? scan(object, next) : lookUp(object, next);
  }

  /**
   * Returns an object that was inserted twice because it changed, if there is one. At most one of
   * its two hashes is still right, so a changed sum of hashes shows when to search.
   */
  @SuppressWarnings("NullAway") // No slot below the size is empty.
  @Nullable Object insertedTwice() {
    long present = 0;
    for (int i = 0; hasMutable && i < objects.size(); i++) {
      ContentHash content = hashFor(objects.get(i).getClass());
      present +=
          content != null && content.isOfMutableState() ? content.highBits(objects.get(i)) : 0;
    }
    if (present != mutableHashes) {
      Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
      for (int i = 0; i < objects.size(); i++) {
        if (!seen.add(objects.get(i))) {
          return objects.get(i);
        }
      }
    }
    return null;
  }

  /** Prepares for the next {@link Identities#LOOK_AHEAD} values of an array. */
  void lookAhead(@Nullable Object[] values, int from) {
    if (byContent.isLarge() || byIdentity.isLarge()) {
      int[] coming = new int[Math.min(Identities.LOOK_AHEAD, values.length - from)];
      for (int i = 0; i < coming.length; i++) {
        Object value = values[from + i];
        ContentHash content = value == null ? null : hashFor(value.getClass());
        coming[i] = value == null || content == null ? 0 : content.highBits(value);
      }
      byContent.fetch(coming);
      if (byIdentity.isLarge()) { // Many objects look alike, and those go on to the other table.
        for (int i = 0; i < coming.length; i++) {
          boolean taken =
              coming[i] != 0 && byContent.numberAt(byContent.slotOf(coming[i])) != UNKNOWN;
          coming[i] = taken ? System.identityHashCode(values[from + i]) : 0;
        }
        byIdentity.fetch(coming);
      }
    }
  }

  private @Nullable ContentHash hashFor(Class<?> type) {
    return classes[lastSlot] == type ? hashes[lastSlot] : hashForOther(type);
  }

  private @Nullable ContentHash hashForOther(Class<?> type) {
    int slot = type.hashCode() & (KNOWN_CLASSES - 1);
    lastSlot = slot;
    if (classes[slot] != type) {
      hashes[slot] = finder.contentHash(type, stable);
      classes[slot] = type;
    }
    return hashes[slot];
  }

  @SuppressWarnings("NullAway") // No slot below the size is empty.
  private int scan(Object object, int next) {
    int index = others.indexOf(object);
    if (index >= 0) {
      return otherNumbers[index];
    }
    if (next != UNKNOWN) {
      otherNumbers[others.size()] = next;
      others.set(others.addEmpty(), object);
      for (int i = 0; others.size() == MAX_SCANNED && i < MAX_SCANNED; i++) {
        lookUp(others.get(i), otherNumbers[i]);
      }
    }
    return UNKNOWN;
  }

  private int lookUp(Object object, int next) {
    int hash = System.identityHashCode(object);
    for (int slot = byIdentity.slotOf(hash); ; slot = byIdentity.slotAfter(slot, hash)) {
      int number = byIdentity.numberAt(slot);
      if (number == UNKNOWN && next != UNKNOWN) {
        byIdentity.put(slot, hash, next);
      }
      if (number == UNKNOWN || objects.get(number) == object) {
        return number;
      }
    }
  }

  void clear() {
    byContent.clear();
    byIdentity.clear();
    others.clear();
    mutableHashes = 0;
    hasMutable = false;
  }
}
