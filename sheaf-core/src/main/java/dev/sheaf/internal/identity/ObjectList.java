package dev.sheaf.internal.identity;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A list of one record's objects, which is filled and emptied for record after record. */
public final class ObjectList {
  private static final int FEW = 8;
  private static final int FIRST_CAPACITY = 16;
  private static final int MAX_KEPT_CAPACITY = 64;
  private static final int MAX_RENEWED_CAPACITY = 4096;

  /** A store into an old array pays for a costly collector barrier, so the array is kept young. */
  private static final int USES_PER_ARRAY = 1024;

  private @Nullable Object[] array = new Object[FIRST_CAPACITY];
  private int size;
  private int uses;

  public int size() {
    return size;
  }

  public @Nullable Object get(int index) {
    return array[index];
  }

  public void set(int index, @Nullable Object object) {
    array[index] = object;
  }

  /** Adds a null, and returns its index. */
  public int addEmpty() {
    if (size == array.length) {
      array = Arrays.copyOf(array, size + Math.max(size / 2, FIRST_CAPACITY));
    }
    return size++;
  }

  int indexOf(Object object) {
    @Nullable Object[] objects = array;
    for (int i = 0, count = size; i < count; i++) {
      if (objects[i] == object) {
        return i;
      }
    }
    return -1;
  }

  /**
   * False only if the list lacks the object. A short list is searched through a fixed number of
   * slots, which costs less than the mispredicted end of a loop.
   */
  boolean mayHold(Object object) {
    @Nullable Object[] objects = array;
    if (size > FEW) {
      return true;
    }
    for (int i = 0; i < FEW; i++) {
      if (objects[i] == object) {
        return true;
      }
    }
    return false;
  }

  /** Leaves only a first object. The others stay in the array until it is cleared. */
  void restart(@Nullable Object first) {
    array[0] = first;
    size = 1;
  }

  public void clear() {
    if (array.length > MAX_KEPT_CAPACITY || ++uses % USES_PER_ARRAY == 0) {
      renew();
    } else {
      for (int i = 0; i < size || (i < array.length && array[i] != null); i++) {
        array[i] = null;
      }
    }
    size = 0;
  }

  /** Clears the list into a new array, sized for a record like the last one. */
  void renew() {
    int suited = Math.min(array.length, size + size / 2);
    array =
        new Object
            [suited > MAX_RENEWED_CAPACITY ? FIRST_CAPACITY : Math.max(suited, FIRST_CAPACITY)];
    size = 0;
  }
}
