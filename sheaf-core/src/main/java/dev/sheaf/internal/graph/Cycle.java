package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import dev.sheaf.internal.graph.Assembly.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finishes drafts that all reach one another. Some must see others unfinished, so it always takes
 * the step that risks least, and checks the result.
 */
final class Cycle {
  /** How much a round may risk. Each level allows the steps of those before it. */
  private enum Risk {
    /** Create empty objects, and store parts in them. */
    NONE,
    /** Run constructors, hooks and hash functions on parts that have all that they can have. */
    USER_CODE,
    /** Run constructors on objects that have their fields, but whose hooks have yet to run. */
    UNHOOKED_PARTS,
    /** Run constructors on collections that are still empty. */
    EMPTY_PARTS
  }

  /** Sets within sets may each need another pass, but not without end. */
  private static final int MAX_REFILLS = 8;

  /** Parts come before their holders, as far as a cycle allows. */
  private final List<Draft> members;

  private final List<Draft> pending;

  /** Members that were created from a collection that was still empty. */
  private final List<Draft> hasty = new ArrayList<>(0);

  private final Links links;

  /** Who holds each member that did not exist when this was first needed. */
  private @Nullable Map<Draft, List<Draft>> holders;

  Cycle(List<Draft> members, Links links) {
    this.links = links;
    this.members = members;
    this.pending = new ArrayList<>(members);
    for (Draft member : members) {
      if (member.assembly().isAlias() && member.parts[0] instanceof Draft standIn) {
        standIn.isStandIn = !standIn.assembly().replacesItself();
      }
    }
  }

  void close() {
    while (!pending.isEmpty() && !onlyOrderingIsLeft()) {
      if (!round(Risk.NONE)
          && !round(Risk.USER_CODE)
          && !round(Risk.UNHOOKED_PARTS)
          && !round(Risk.EMPTY_PARTS)) {
        force();
        pending.removeIf(draft -> draft.filled);
      }
    }
    refillOrdered();
  }

  private boolean onlyOrderingIsLeft() {
    for (Draft draft : pending) {
      if (!draft.exists || draft.assembly().stage() != Stage.ORDERS) {
        return false;
      }
    }
    return true;
  }

  private boolean round(Risk risk) {
    boolean progress = false;
    int lastUnfilled = 0;
    for (Draft draft : pending) {
      // As in Java, a hook waits for all that was first reached through its object.
      boolean waits = lastUnfilled > draft.order && draft.assembly().stage() == Stage.RUNS_HOOKS;
      progress |= tryCreate(draft, risk);
      progress |= tryFill(draft, waits ? Risk.NONE : risk);
      lastUnfilled = draft.filled ? lastUnfilled : Math.max(lastUnfilled, draft.order);
    }
    // Objects that need their holders come into being from the other end.
    for (int i = pending.size() - 1; i >= 0; i--) {
      progress |= tryCreate(pending.get(i), risk);
    }
    pending.removeIf(draft -> draft.filled);
    return progress;
  }

  private boolean tryCreate(Draft draft, Risk risk) {
    if (draft.exists) {
      return false;
    }
    int needs = draft.assembly().needs(draft.parts);
    if (risk == Risk.NONE && needs == draft.parts.length) {
      return false;
    }
    boolean early = draft.assembly().showsEarly() && !draft.isStandIn && needs > 0;
    if (early && risk != Risk.USER_CODE) {
      return false; // Showing it early lets its parts be finished first.
    }
    for (int i = 0; i < needs; i++) {
      if (draft.parts[i] instanceof Draft part && !isUsable(part, risk)) {
        return false;
      }
    }
    if (early) {
      bringAbout(draft);
    } else {
      create(draft);
    }
    return true;
  }

  private static boolean isUsable(Draft part, Risk risk) {
    if (part.filled || !part.exists) {
      return part.filled;
    }
    return switch (part.assembly().stage()) {
      case FIELDS -> true;
      case RUNS_HOOKS -> risk == Risk.UNHOOKED_PARTS || risk == Risk.EMPTY_PARTS;
      case STORES, ORDERS -> risk == Risk.EMPTY_PARTS;
    };
  }

  private void create(Draft draft) {
    for (int i = draft.assembly().needs(draft.parts) - 1; i >= 0; i--) {
      if (draft.parts[i] instanceof Draft part && !isUsable(part, Risk.USER_CODE)) {
        hasty.add(draft);
        break;
      }
    }
    @Nullable Object[] parts = draft.knownParts();
    links.charge(draft.assembly(), parts);
    draft.value = draft.assembly().create(parts);
    draft.exists = true;
  }

  private boolean tryFill(Draft draft, Risk risk) {
    if (!draft.exists || draft.filled) {
      return false;
    }
    Object target = draft.value;
    Assembly assembly = draft.assembly();
    Stage stage = assembly.stage();
    @Nullable Object[] parts = draft.knownParts();
    boolean looksInside = stage == Stage.ORDERS || stage == Stage.RUNS_HOOKS;
    if (target != null) {
      if (Draft.isAmong(parts) || (looksInside && risk == Risk.NONE)) {
        assembly.sketch(target, parts);
        return false;
      }
      if (stage == Stage.ORDERS) {
        // For others to look at; it is put in order again at the end.
        draft.ordered = tryOrder(assembly, target, parts) == null;
      } else {
        links.charge(assembly, parts);
        assembly.fill(target, parts);
      }
    }
    draft.filled = true;
    return true;
  }

  /** Returns what went wrong, since a key that is unfinished may fail to hash. */
  private @Nullable RuntimeException tryOrder(
      Assembly assembly, Object target, @Nullable Object[] parts) {
    links.charge(assembly, parts);
    try {
      assembly.fill(target, parts);
      return null;
    } catch (RuntimeException e) {
      return e;
    }
  }

  /** Breaks a ring of objects that each need the next, at one that can show itself unfinished. */
  private void force() {
    for (int i = pending.size() - 1; i >= 0; i--) { // The outermost, where Java would start.
      Draft draft = pending.get(i);
      if (!draft.exists && draft.assembly().showsEarly()) {
        demand(draft);
        return;
      }
    }
    throw new SheafException("Cannot read a cycle of objects that each need another first", null);
  }

  /** Returns a part as finished as it can be made now. */
  private @Nullable Object demand(@Nullable Object part) {
    if (!(part instanceof Draft draft)) {
      return part;
    }
    if (!draft.exists) {
      bringAbout(draft);
    }
    if (!draft.filled && !draft.demanded) {
      draft.demanded = true;
      if (draft.assembly().stage() != Stage.FIELDS) {
        Arrays.stream(draft.parts).forEach(this::demand);
      }
      tryFill(draft, Risk.USER_CODE);
    }
    return draft.value;
  }

  private void bringAbout(Draft draft) {
    Assembly assembly = draft.assembly();
    if (assembly.showsEarly()) {
      draft.demanded = true;
      Object finished =
          assembly.createEarly(draft.parts, early -> show(draft, early), this::demand);
      boolean replaced = draft.exists && finished != draft.value;
      draft.settle(finished);
      if (replaced) {
        replaceInHolders(draft);
      }
    } else {
      Arrays.stream(draft.parts, 0, assembly.needs(draft.parts)).forEach(this::demand);
      if (!draft.exists) { // A part may have demanded it in turn.
        create(draft);
      }
    }
  }

  /** Lets the object's parts point back at it before its own code looks at them. */
  private void show(Draft draft, Object early) {
    if (!draft.exists) {
      List<Draft> waiting = holdersOf(draft);
      draft.value = early;
      draft.exists = true;
      for (Draft holder : waiting) {
        if (!holder.demanded || holder.assembly().stage() == Stage.FIELDS) {
          tryFill(holder, Risk.NONE);
        }
      }
    }
  }

  private List<Draft> holdersOf(Draft part) {
    if (holders == null) {
      holders = new HashMap<>();
      for (Draft member : members) {
        for (Object held : member.parts) {
          if (held instanceof Draft draft && !draft.exists) {
            holders.computeIfAbsent(draft, key -> new ArrayList<>(2)).add(member);
          }
        }
      }
    }
    return holders.getOrDefault(part, List.of());
  }

  /** Corrects those who were given an object that its {@code readResolve} then replaced. */
  private void replaceInHolders(Draft replaced) {
    for (Draft holder : holdersOf(replaced)) {
      int index = Arrays.asList(holder.parts).indexOf(replaced);
      if (holder == replaced || holder.value == null) {
        continue;
      }
      Assembly assembly = holder.assembly();
      if (index < assembly.needs(holder.parts) && (holder.filled || !holder.demanded)) {
        throw new SheafException(
            "Cannot read a "
                + holder.value.getClass().getName()
                + " inside a cycle: it was made from an object that readResolve then replaced",
            null);
      }
      if (holder.filled && assembly.stage() == Stage.STORES) {
        assembly.fill(holder.value, holder.knownParts());
      } else {
        assembly.sketch(holder.value, holder.knownParts());
      }
    }
  }

  private void refillOrdered() {
    for (int pass = 1; ; pass++) {
      RuntimeException failure = null;
      Object faulty = null;
      for (Draft member : members) {
        member.filled = true;
        if (member.value != null && member.assembly().stage() == Stage.ORDERS) {
          if (member.ordered) {
            member.parts = member.assembly().presentParts(member.value);
            member.ordered = false;
          }
          RuntimeException e = tryOrder(member.assembly(), member.value, member.knownParts());
          if (e != null) {
            failure = e;
            faulty = member.value;
          }
        }
      }
      if (faulty == null) {
        faulty = findFaulty();
      }
      if (faulty == null) {
        return;
      }
      if (pass == MAX_REFILLS) {
        throw new SheafException(
            "Cannot read a "
                + faulty.getClass().getName()
                + " inside a cycle: it needs the contents of an object that needs it",
            failure);
      }
    }
  }

  private @Nullable Object findFaulty() {
    for (Draft member : members) {
      if (member.value != null
          && member.assembly().stage() != Stage.FIELDS
          && !findsItsKeys(member.value)) {
        return member.value;
      }
    }
    for (Draft member : hasty) {
      if (member.value != null && !member.assembly().holds(member.value, member.knownParts())) {
        return member.value;
      }
    }
    return null;
  }

  private static boolean findsItsKeys(Object object) {
    Set<?> keys =
        object instanceof Map<?, ?> map
            ? map.keySet()
            : object instanceof Set<?> set ? set : Set.of();
    for (Object key : keys) {
      if (!keys.contains(key)) {
        return false;
      }
    }
    return true;
  }
}
