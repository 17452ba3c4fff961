package dev.sheaf.internal.graph;

import dev.sheaf.internal.encoding.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * Stands for an object that cannot be finished yet, because it reaches a deferred value or an
 * object still being read. Whatever holds a draft becomes one; the {@link Linker} finishes them.
 */
public final class Draft {
  private static final Object[] NO_PARTS = {};

  /** Stands where a field is to keep the value that it has. */
  public static final Draft ABSENT = new Draft();

  static {
    ABSENT.settle(ABSENT);
  }

  private @Nullable Assembly assembly;
  @Nullable Object[] parts = NO_PARTS;
  @Nullable Object value;
  boolean exists;
  boolean filled;
  boolean demanded;

  /** Whether a set or map in a cycle has taken in its parts, which a hook may then change. */
  boolean ordered;

  /** Whether it was written in place of another object, which it is expected to turn into. */
  boolean isStandIn;

  // The linker's search.
  int order;
  int lowestReached;
  int nextPart;

  /** A draft that is referred to before anything is known of it. */
  Draft() {}

  /** A draft of an object that is yet to be created. */
  public Draft(Assembly assembly, @Nullable Object[] parts) {
    this.assembly = assembly;
    this.parts = parts;
  }

  /** A draft of an object that exists, and lacks only these parts. */
  public static Draft of(Object target, Assembly assembly, @Nullable Object[] parts) {
    Draft draft = new Draft(assembly, parts);
    draft.value = target;
    draft.exists = true;
    return draft;
  }

  static boolean isAmong(@Nullable Object[] parts) {
    for (Object part : parts) {
      if (part instanceof Draft draft && draft != ABSENT) {
        return true;
      }
    }
    return false;
  }

  /** Takes the place of what was read for this draft. */
  void become(@Nullable Object read) {
    if (read instanceof Draft draft) {
      assembly = draft.assembly;
      parts = draft.parts;
      value = draft.value;
      exists = draft.exists;
    } else {
      settle(read);
    }
  }

  void settle(@Nullable Object finished) {
    value = finished;
    exists = true;
    filled = true;
  }

  Assembly assembly() {
    if (assembly == null) {
      throw new MalformedException("an object is referred to but never given");
    }
    return assembly;
  }

  /** The parts, with each draft that exists replaced by its object. */
  @Nullable Object[] knownParts() {
    @Nullable Object[] known = parts.clone();
    for (int i = 0; i < known.length; i++) {
      if (known[i] instanceof Draft draft && draft.exists) {
        known[i] = draft.value;
      }
    }
    return known;
  }
}
