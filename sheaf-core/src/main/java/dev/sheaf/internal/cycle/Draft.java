package dev.sheaf.internal.cycle;

import dev.sheaf.internal.encoding.MalformedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A placeholder for an object that cannot be finished yet, because it reaches a deferred value or
 * an object still being read. An object that holds a draft becomes a draft too; the {@link Linker}
 * finishes them.
 */
public final class Draft {
  private static final Object[] NO_PARTS = {};

  /** Marks a field that keeps the value that its constructor gave it. */
  public static final Draft ABSENT = new Draft();

  static {
    ABSENT.settle(ABSENT);
  }

  private @Nullable Assembly assembly;
  @Nullable Object[] parts = NO_PARTS;
  @Nullable Object value;
  boolean exists;
  boolean filled;

  /** Null for a draft that does not reach itself. */
  @Nullable Cycle cycle;

  /** The members of its cycle that hold it, if it could not be created at the start. */
  List<Draft> holders = List.of();

  // Whether the scheduler has entered this draft, has started its hooks, and has left it.
  boolean entered;
  boolean started;
  boolean left;

  /** Whether a set or map in a cycle has taken in its parts, which a hook may then change. */
  boolean ordered;

  /** What such a set or map held when it was last in order. */
  @Nullable Object @Nullable [] present;

  /** Whether it was written in place of another object, which it is expected to turn into. */
  boolean isStandIn;

  /** The next in the list that {@link PlainCycles} makes. The last one names itself. */
  @Nullable Draft following;

  // The state of the Linker's search for strongly connected components.
  int order;
  int lowestReached;
  int nextPart;
  boolean searched;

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

  public static boolean isAmong(@Nullable Object[] parts) {
    for (Object part : parts) {
      if (part instanceof Draft draft && draft != ABSENT) {
        return true;
      }
    }
    return false;
  }

  /** Whether a part is a draft whose cycle is being finished right now. */
  public static boolean isInOpenCycle(@Nullable Object part) {
    return part instanceof Draft draft && draft.cycle != null && draft.cycle.isOpen();
  }

  /**
   * The drafts among some fields, in the order to build them: Java's, but those that lead back to
   * their holder come last, as they may hash it by the others.
   */
  public static Draft[] inTurn(@Nullable Object[] parts, int start, int[] order) {
    List<Draft> drafts = new ArrayList<>(order.length);
    int outside = 0;
    for (int field : order) {
      if (parts[start + field] instanceof Draft draft && draft != ABSENT) {
        drafts.add(isInOpenCycle(draft) ? drafts.size() : outside++, draft);
      }
    }
    return drafts.toArray(new Draft[0]);
  }

  /** Whether finishing it only stores its parts, which therefore need not be finished. */
  boolean onlyStores() {
    if (assembly == null || assembly.hooks() != Assembly.Hooks.NONE) {
      return false;
    }
    Assembly.Stage stage = assembly.stage();
    return exists
        ? stage == Assembly.Stage.FIELDS
        : stage == Assembly.Stage.STORES && assembly.needs(parts) == 0 && parts.length > 0;
  }

  /** Whether it is an immutable holder, such as a lambda, of parts that all exist already. */
  boolean wrapsExisting() {
    if (assembly == null || assembly.fills() || assembly.looksInside() || assembly.isAlias()) {
      return false;
    }
    for (Object part : parts) {
      if (part instanceof Draft draft && !draft.exists) {
        return false;
      }
    }
    return true;
  }

  boolean awaitsWalk() {
    return !entered && (!filled || cycle != null);
  }

  /** Whether its hooks start before its parts are built, and build them on demand. */
  boolean leads() {
    Assembly own = assembly();
    return own.showsEarly()
        && (cycle == null ? own.hooks() == Assembly.Hooks.AROUND_PARTS : !isStandIn);
  }

  boolean waitsToLead() {
    return !started && !filled && leads();
  }

  void addHolder(Draft holder) {
    if (holders.isEmpty()) {
      holders = new ArrayList<>(2);
    } else if (holders.get(holders.size() - 1) == holder) {
      return;
    }
    holders.add(holder);
  }

  boolean isMadeFrom(Draft part) {
    return Arrays.asList(parts).subList(0, assembly().needs(parts)).contains(part);
  }

  /** Finishes a draft whose parts are all finished. */
  void finishAlone(LinkState links) {
    @Nullable Object[] known = knownParts();
    links.charge(assembly(), known);
    if (value == null) {
      settle(assembly().build(known));
    } else {
      assembly().fill(value, known);
      filled = true;
    }
  }

  /** Fills this placeholder with what was read for it: an object, or another draft. */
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
