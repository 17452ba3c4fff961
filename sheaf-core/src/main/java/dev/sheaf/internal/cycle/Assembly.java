package dev.sheaf.internal.cycle;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes an object from its parts, in two steps so that a cycle can be closed in between. An
 * immutable object needs all its parts to be created; a mutable one needs few or none.
 */
public interface Assembly {
  /** What {@link #fill} does with the parts, which decides how late in a cycle it must run. */
  enum Stage {
    /** Stores them in fields. Others can use the object before all its fields are set. */
    FIELDS,
    /** Stores them without calling their methods. */
    STORES,
    /** Hashes or compares them. Filling again starts from empty. */
    ORDERS,
    /** Hands them to the class's own code, which must run only once. */
    RUNS_HOOKS
  }

  /** When the application's own hooks run. Their order is observable, so it must be Java's. */
  enum Hooks {
    NONE,
    /** Once the parts are built, as {@code readResolve} does. */
    AFTER_PARTS,
    /** From before the parts are built, as {@code readObject} does. */
    AROUND_PARTS
  }

  default Hooks hooks() {
    return Hooks.NONE;
  }

  /** If the parts are fields, their positions in the order that Java reads them. */
  default int @Nullable [] fieldOrder() {
    return null;
  }

  default Stage stage() {
    return Stage.STORES;
  }

  /** How many of the leading parts {@link #create} uses. */
  int needs(@Nullable Object[] parts);

  @Nullable Object create(@Nullable Object[] parts);

  /** Whether {@link #create} may call methods of its parts, and not just store them. */
  default boolean looksInside() {
    return true;
  }

  /** Whether anything is left to {@link #fill}. */
  default boolean fills() {
    return true;
  }

  default void fill(Object target, @Nullable Object[] parts) {}

  /** Stores those parts that are not drafts, where that can be done ahead of {@link #fill}. */
  default void prefill(Object target, @Nullable Object[] parts) {}

  /** Makes an object that was given one part point at another instead. */
  default void replace(Object target, Object old, @Nullable Object replacement) {}

  /** Whether an object made inside a cycle from unfinished parts holds them, not copies of them. */
  default boolean holds(Object target, @Nullable Object[] parts) {
    return true;
  }

  /** The parts that creating or filling the object may hash. */
  default List<@Nullable Object> keys(@Nullable Object[] parts) {
    return List.of();
  }

  /** The parts that an object of the stage {@link Stage#ORDERS} holds by now. */
  default @Nullable Object[] presentParts(Object target) {
    throw new UnsupportedOperationException();
  }

  /** Whether the object is simply its one part. */
  default boolean isAlias() {
    return false;
  }

  /** Whether the object's own class has {@code writeReplace}, so that it is no mere stand-in. */
  default boolean replacesItself() {
    return false;
  }

  /** Whether {@link #createEarly} can publish the object before it has its parts. */
  default boolean showsEarly() {
    return false;
  }

  /** The object with no fields set, if it can be allocated ahead of {@link #createEarly}. */
  default @Nullable Object blank() {
    return null;
  }

  /**
   * Makes the whole object from parts that may be drafts, and asks for each only when it is due.
   *
   * @param blank the object, if it has been created already
   */
  default @Nullable Object createEarly(
      @Nullable Object blank, @Nullable Object[] parts, PartSupplier supply) {
    throw new UnsupportedOperationException();
  }

  /** Both steps at once, from parts that are whole. */
  default @Nullable Object build(@Nullable Object[] parts) {
    Object target = create(parts);
    if (target != null) {
      fill(target, parts);
    }
    return target;
  }
}
