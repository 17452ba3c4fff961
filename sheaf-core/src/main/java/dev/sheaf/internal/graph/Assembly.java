package dev.sheaf.internal.graph;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes an object from its parts, in two steps so that a cycle can be closed in between. An
 * immutable object needs all its parts to be created; a mutable one needs few or none.
 */
public interface Assembly {
  /** What {@link #fill} does with the parts, which decides how late in a cycle it must run. */
  enum Stage {
    /** Stores them in fields. The object is of use to others before it has them all. */
    FIELDS,
    /** Stores them without a look inside. */
    STORES,
    /** Hashes or compares them. Filling again starts from empty. */
    ORDERS,
    /** Hands them to the class's own code, which must run only once. */
    RUNS_HOOKS
  }

  default Stage stage() {
    return Stage.STORES;
  }

  /** How many of the leading parts {@link #create} uses. */
  int needs(@Nullable Object[] parts);

  @Nullable Object create(@Nullable Object[] parts);

  default void fill(Object target, @Nullable Object[] parts) {}

  /** Stores those parts that are not drafts, where that can be done ahead of {@link #fill}. */
  default void sketch(Object target, @Nullable Object[] parts) {}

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

  /** Whether {@link #createEarly} can show the object before it has its parts. */
  default boolean showsEarly() {
    return false;
  }

  /**
   * Creates the object in a cycle where every member needs another first.
   *
   * @param show takes the unfinished object
   * @param demand turns a part that may be a draft into a value
   */
  default @Nullable Object createEarly(
      @Nullable Object[] parts, Consumer<Object> show, UnaryOperator<@Nullable Object> demand) {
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
