package dev.sheaf.internal.identity;

import org.jspecify.annotations.Nullable;

/**
 * Hashes the objects of one class by what cannot change in them while a record is written. It
 * stands in for the identity hash, whose first use on an object is a slow call into the JVM.
 */
public abstract class ContentHash {
  /** Knows which classes have a content hash. */
  public interface Finder {
    /**
     * The hash for objects of this class, or null if they need the identity hash.
     *
     * @param stable whether no object changes meanwhile, so that the hash may read mutable fields
     */
    @Nullable ContentHash contentHash(Class<?> type, boolean stable);
  }

  private boolean ofMutableState;
  private ContentHash fastest = this;

  /** Marks this hash as reading mutable fields. Call this before the hash is shared. */
  public final ContentHash ofMutableState() {
    ofMutableState = true;
    return this;
  }

  final boolean isOfMutableState() {
    return ofMutableState;
  }

  /** Leaves the work from now on to a faster hash that gives the same values. */
  protected final void delegateTo(ContentHash faster) {
    fastest = faster;
  }

  /** Returns an object's hash, whose high bits are the well-mixed ones. */
  public abstract long of(Object object);

  final int highBits(Object object) {
    return (int) (fastest.of(object) >>> Integer.SIZE);
  }
}
