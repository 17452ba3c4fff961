package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSource;
import java.util.function.IntFunction;

/**
 * Reads arrays whose length came from the data. They grow as elements arrive, so a false length
 * cannot allocate much.
 */
public final class Lengths {
  /** How many elements may be allocated before any has been read. */
  public static final int UNPROVEN = 1 << 14;

  private static final int GROWTH = 8;

  private Lengths() {}

  public static int check(long length) {
    return ByteSource.checkCount(length, Integer.MAX_VALUE);
  }

  /**
   * The size of the array to read into, once {@code done} of {@code length} elements have arrived.
   * Steps are counted back from the length, so the last copy moves an eighth of it.
   */
  private static int nextCapacity(int done, int length) {
    int capacity = length;
    while (capacity > UNPROVEN && capacity / GROWTH > done) {
      capacity /= GROWTH;
    }
    return capacity;
  }

  /** Fills a range of an array from columns. */
  public interface Filler<A> {
    void fill(A array, int from, int to);
  }

  public static <A> A read(int length, IntFunction<A> allocator, Filler<A> filler) {
    int done = nextCapacity(0, length);
    A array = allocator.apply(done);
    filler.fill(array, 0, done);
    while (done < length) {
      int capacity = nextCapacity(done, length);
      A larger = allocator.apply(capacity);
      System.arraycopy(array, 0, larger, 0, done);
      array = larger;
      filler.fill(array, done, capacity);
      done = capacity;
    }
    return array;
  }
}
