package dev.sheaf.internal.identity;

import dev.sheaf.SheafException;
import dev.sheaf.internal.frame.OutOfLine;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Numbers the objects of one record in the order met. */
public final class Identities {
  public static final int UNKNOWN = -1;

  /** How many values {@link #lookAhead} takes. */
  public static final int LOOK_AHEAD = 64;

  /** Up to this many objects, a linear search is faster than any index. */
  private static final int MAX_SCANNED = 40;

  private final ObjectList objects = new ObjectList();
  private final ContentHash.Finder finder;
  private @Nullable IdentityIndex index;
  private boolean indexed;

  /** Null unless the record holds objects that Java serialization has replaced, which is rare. */
  private @Nullable Aliases aliases;

  /** The number of objects at which {@link #add} leaves its fast path. */
  private int scanLimit = MAX_SCANNED;

  /** Whether none of the application's code runs, so that the objects stay as they are. */
  private boolean stable;

  public Identities(ContentHash.Finder finder) {
    this.finder = finder;
  }

  /**
   * Starts a record. Objects of earlier ones are forgotten, but stay reachable until {@link
   * #clear}.
   */
  public void start(@Nullable Object root) {
    objects.restart(root);
  }

  /** Whether the record has met no object but this, its root. */
  public boolean holdsOnly(Object root) {
    return objects.size() == 1 && objects.get(0) == root;
  }

  /**
   * Assumes that objects do not change until {@link #expectChanges}. Call this only between
   * records.
   */
  public void expectNoChanges() {
    stable = true;
  }

  /** To be called before any of the application's code runs. */
  public void expectChanges() {
    if (stable) {
      stable = false;
      if (indexed) {
        checkNoneCountedTwice();
        indexAll();
      }
    }
  }

  /**
   * Throws if another thread changed an object's content hash, so that the object was numbered
   * twice.
   */
  public void checkNoneCountedTwice() {
    Object twice = indexed ? index().insertedTwice() : null;
    if (twice != null) {
      throw new SheafException(
          "Cannot write a record: a "
              + twice.getClass().getTypeName()
              + " that it holds in several places was changed while it was being written",
          null);
    }
  }

  /** The record's aliases. New ones are first shown the objects so far. */
  public Aliases aliases(Supplier<Aliases> factory) {
    if (aliases == null) {
      aliases = factory.get();
      scanLimit = 0;
      for (int i = 0; i < objects.size(); i++) {
        aliases.first(Objects.requireNonNull(objects.get(i)));
      }
    }
    return aliases;
  }

  /** Whether the record has an index or aliases, and so must be cleared before the next starts. */
  public boolean needsClearing() {
    return scanLimit == 0;
  }

  /** Clears, and allocates a new array in the young generation, where stores are cheaper. */
  public void renew() {
    clear();
    objects.renew();
  }

  public int find(Object object) {
    object = aliases == null ? object : aliases.first(object);
    return indexed ? index().findOrInsert(object, UNKNOWN) : objects.indexOf(object);
  }

  /**
   * Prefetches the index's slots for an array's next values, which saves cache misses in a very
   * large record.
   */
  public void lookAhead(@Nullable Object[] values, int from) {
    if (indexed) {
      index().lookAhead(values, from);
    }
  }

  /** Gives the object the next number, unless it has one. Returns whether it was new. */
  public boolean add(Object object) {
    return objects.size() < scanLimit ? addToFew(object) : addOther(object);
  }

  private boolean addOther(Object object) {
    return Cold.add(this, object);
  }

  private static final class Cold extends OutOfLine {
    static boolean add(Identities identities, Object object) {
      return identities.addAny(object);
    }

    static void index(Identities identities) {
      identities.indexAll();
    }
  }

  private boolean addAny(Object object) {
    object = aliases == null ? object : aliases.first(object);
    expect(1);
    if (!indexed) {
      return addToFew(object);
    }
    if (index().findOrInsert(object, objects.size()) != UNKNOWN) {
      return false;
    }
    objects.set(objects.addEmpty(), object);
    return true;
  }

  /** Says that about so many more objects will come, so that they are not first scanned in vain. */
  public void expect(int count) {
    if (count > MAX_SCANNED - objects.size() && !indexed) {
      Cold.index(this);
    }
  }

  private boolean addToFew(Object object) {
    if (objects.mayHold(object) && objects.indexOf(object) != UNKNOWN) {
      return false;
    }
    objects.set(objects.addEmpty(), object);
    return true;
  }

  @SuppressWarnings("NullAway") // A null root has no other objects.
  private void indexAll() {
    indexed = true;
    scanLimit = 0;
    if (index == null || index.stable != stable) {
      index = new IdentityIndex(objects, finder, stable);
    }
    for (int number = 0; number < objects.size(); number++) {
      index().findOrInsert(objects.get(number), number);
    }
  }

  private IdentityIndex index() {
    return Objects.requireNonNull(index);
  }

  /** Checks and forgets a record, unless it has numbered no object. */
  public void finishIfStarted() {
    if (objects.size() > 0) {
      checkNoneCountedTwice();
      clear();
    }
  }

  /** Forgets the record, and keeps none of it alive. */
  public void clear() {
    if (indexed) {
      index().clear();
    }
    indexed = false;
    aliases = null;
    scanLimit = MAX_SCANNED;
    objects.clear();
  }
}
