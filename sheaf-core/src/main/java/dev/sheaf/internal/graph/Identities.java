package dev.sheaf.internal.graph;

import org.jspecify.annotations.Nullable;

/** Numbers the objects of one record in the order met. */
final class Identities {
  static final int UNKNOWN = -1;

  /** Up to here a scan is faster than any index. */
  private static final int MAX_SCANNED = 40;

  private final Slots objects = new Slots();
  private final Catalog catalog;
  private @Nullable IdentityIndex index;

  Identities(Catalog catalog) {
    this.catalog = catalog;
  }

  /**
   * Starts a record. Objects of earlier ones are forgotten, but stay reachable until {@link
   * #clear}.
   */
  void start(@Nullable Object root) {
    objects.restart(root);
  }

  /** Whether the record has so many objects that it must be cleared before the next starts. */
  boolean isIndexed() {
    return objects.size() > MAX_SCANNED;
  }

  /** Clears, and moves to young memory. */
  void renew() {
    clear();
    objects.renew();
  }

  int find(Object object) {
    return isIndexed() ? index().findOrFile(object, UNKNOWN) : objects.indexOf(object);
  }

  /** Gives the object the next number, unless it has one. Returns whether it was new. */
  boolean add(Object object) {
    if (objects.size() >= MAX_SCANNED) {
      return addToMany(object);
    }
    if (objects.indexOf(object) != UNKNOWN) {
      return false;
    }
    objects.set(objects.addEmpty(), object);
    return true;
  }

  private boolean addToMany(Object object) {
    if (!isIndexed()) {
      if (objects.indexOf(object) != UNKNOWN) {
        return false;
      }
      objects.set(objects.addEmpty(), object);
      fileAll();
    } else if (index().findOrFile(object, objects.size()) == UNKNOWN) {
      objects.set(objects.addEmpty(), object);
    } else {
      return false;
    }
    return true;
  }

  @SuppressWarnings("NullAway") // A null root has no other objects.
  private void fileAll() {
    for (int number = 0; number < objects.size(); number++) {
      index().findOrFile(objects.get(number), number);
    }
  }

  private IdentityIndex index() {
    if (index == null) {
      index = new IdentityIndex(objects, catalog);
    }
    return index;
  }

  /** Forgets the record, and keeps none of it alive. */
  void clear() {
    if (isIndexed()) {
      index().clear();
    }
    objects.clear();
  }
}
