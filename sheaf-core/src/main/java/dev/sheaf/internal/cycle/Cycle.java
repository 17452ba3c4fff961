package dev.sheaf.internal.cycle;

import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.Assembly.Hooks;
import dev.sheaf.internal.cycle.Assembly.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finishes the drafts of one strongly connected component, in the {@link HookScheduler}'s order.
 * Some objects must see others unfinished. Where that order gets stuck, this takes the least risky
 * step and checks the result.
 */
final class Cycle {
  /** How much a round may risk. Each level allows the steps of those before it. */
  private enum Risk {
    /** Create empty objects, and store parts in them. */
    NONE,
    /** Run constructors and hash functions on parts that are as complete as the cycle allows. */
    USER_CODE,
    /** Run constructors on objects that have their fields, but whose hooks have yet to run. */
    UNHOOKED_PARTS,
    /** Run constructors on collections that are still empty. */
    EMPTY_PARTS
  }

  /** Parts come before their holders, as far as a cycle allows. */
  private final List<Draft> members;

  private final LinkState links;
  private final HookScheduler scheduler;
  private final CycleContainers containers;
  private boolean hasHooks;

  /** Members that still lacked a part when the scheduler left them. */
  private final Set<Draft> stuck = new LinkedHashSet<>();

  /** What {@link #prepare} left unfinished. */
  private @Nullable List<Draft> unprepared;

  /** The member at which the scheduler entered the cycle, or null once it has left. */
  private @Nullable Draft entry;

  private Cycle(List<Draft> members, LinkState links, HookScheduler scheduler) {
    this.members = members;
    this.links = links;
    this.scheduler = scheduler;
    containers = new CycleContainers(links);
  }

  /** Makes the drafts the members of a new cycle. */
  static Cycle join(List<Draft> members, LinkState links, HookScheduler scheduler) {
    Cycle cycle = new Cycle(members, links, scheduler);
    for (int i = 0; i < members.size(); i++) {
      members.get(i).cycle = cycle;
      members.get(i).order = i;
      cycle.hasHooks |= members.get(i).assembly().hooks() != Hooks.NONE;
    }
    return cycle;
  }

  /** Finishes a cycle that reaches no hook. Most hold only fields and lists, and need no walk. */
  void finish(Draft first) {
    if (prepare()) {
      members.forEach(member -> member.entered = true);
    } else {
      scheduler.walk(first);
    }
  }

  boolean isOpen() {
    return entry != null;
  }

  /**
   * Builds all that can be built without running any class's own code. Returns whether that
   * finished the cycle.
   */
  private boolean prepare() {
    if (unprepared == null) {
      unprepared = new ArrayList<>(members);
      while (!unprepared.isEmpty() && round(unprepared, Risk.NONE)) {}
    }
    return unprepared.isEmpty();
  }

  void enter(Draft first) {
    if (entry != null) {
      return;
    }
    entry = first;
    prepare();
    for (Draft member : members) {
      for (Object held : member.parts) {
        if (held instanceof Draft part && part.cycle == this && !part.exists) {
          part.addHolder(member);
        }
      }
    }
    for (Draft member : members) {
      if (member.assembly().isAlias() && member.parts[0] instanceof Draft standIn) {
        boolean pointedBackAt = member == first || member.holders.size() > 1;
        standIn.isStandIn =
            !standIn.exists
                && !standIn.assembly().replacesItself()
                && (pointedBackAt || standIn.assembly().hooks() != Hooks.AROUND_PARTS);
      }
    }
  }

  void leave(Draft draft) {
    if (draft.filled && draft.assembly().stage() == Stage.ORDERS) {
      containers.reorder(draft); // It was filled ahead of its keys' hooks.
    }
    tryCreate(draft, Risk.USER_CODE);
    tryFill(draft, Risk.USER_CODE);
    if (!draft.filled) {
      stuck.add(draft);
    }
    if (draft == entry) {
      for (Draft member : members) {
        if (!member.filled) {
          stuck.add(member);
        }
      }
      members.forEach(this::supply);
      containers.check(members);
      entry = null;
    }
  }

  /** Creates a member's object, and finishes the members that Java would have finished by now. */
  void supply(Draft wanted) {
    while (!wanted.exists || !stuck.isEmpty()) {
      if (!wanted.exists) {
        stuck.add(wanted);
      }
      List<Draft> pending = gather();
      while (round(pending, Risk.NONE)
          || round(pending, Risk.USER_CODE)
          || round(pending, Risk.UNHOOKED_PARTS)
          || round(pending, Risk.EMPTY_PARTS)) {}
      if (!wanted.exists) {
        breakRing(pending);
      }
    }
  }

  /** Takes the members that are stuck, and adds those that they wait for. */
  private List<Draft> gather() {
    Set<Draft> found = new LinkedHashSet<>(stuck);
    Set<Draft> lookedInto = new HashSet<>();
    Deque<Draft> queue = new ArrayDeque<>(stuck);
    stuck.clear();
    for (Draft draft = queue.poll(); draft != null; draft = queue.poll()) {
      Assembly assembly = draft.assembly();
      int needs = draft.exists ? 0 : assembly.needs(draft.parts);
      boolean whole = !draft.filled && (draft.left || lookedInto.contains(draft));
      for (int i = 0; i < (whole ? draft.parts.length : needs); i++) {
        if (!(draft.parts[i] instanceof Draft part) || part.filled) {
          continue;
        }
        if (part.cycle != this) {
          scheduler.walk(part);
        } else if (part.leads()) {
          if (!part.exists && assembly.stage() != Stage.FIELDS) {
            createAheadOfTurn(part);
          }
        } else if (i < needs && assembly.looksInside() && isContainer(part)) {
          found.add(part);
          if (lookedInto.add(part)) {
            queue.add(part);
          }
        } else if (!part.exists && found.add(part)) {
          queue.add(part);
        }
      }
    }
    List<Draft> pending = new ArrayList<>(found);
    pending.sort(Comparator.comparingInt(draft -> draft.order));
    return pending;
  }

  private static boolean isContainer(Draft draft) {
    Stage stage = draft.assembly().stage();
    return stage == Stage.STORES || stage == Stage.ORDERS;
  }

  /**
   * Creates an object early, because another member of its cycle needs the reference before its
   * hooks would have run.
   */
  private void createAheadOfTurn(Draft draft) {
    if (!scheduler.hasRoom()) {
      showBlank(draft);
    }
    if (!draft.exists) {
      scheduler.walk(draft);
    }
    if (!draft.exists && !draft.started) {
      scheduler.lead(draft);
    }
  }

  /**
   * Breaks a ring of objects that each need the next to be created, at one that can be published
   * unfinished.
   */
  private void breakRing(List<Draft> pending) {
    for (int i = pending.size() - 1; i >= 0; i--) { // The outermost, where Java would start.
      Draft draft = pending.get(i);
      if (!draft.exists && !draft.started && draft.assembly().showsEarly()) {
        scheduler.lead(draft);
        return;
      }
    }
    throw new SheafException("Cannot read a cycle of objects that each need another first", null);
  }

  private boolean round(List<Draft> pending, Risk risk) {
    boolean progress = false;
    for (Draft draft : pending) {
      progress |= tryCreate(draft, risk);
      progress |= tryFill(draft, risk);
    }
    // A backward pass creates the objects whose constructors need their holders.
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
    Assembly assembly = draft.assembly();
    int needs = assembly.needs(draft.parts);
    boolean looksInside = assembly.looksInside();
    if (needs == draft.parts.length && looksInside && (risk == Risk.NONE || draft.leads())) {
      return false;
    }
    boolean premature = false;
    for (int i = 0; i < needs; i++) {
      if (draft.parts[i] instanceof Draft part) {
        if (!(looksInside ? isUsable(part, risk) : part.exists)) {
          return false;
        }
        premature |= looksInside && !isUsable(part, Risk.USER_CODE);
      }
    }
    if (premature) {
      containers.notePremature(draft);
    }
    @Nullable Object[] parts = draft.knownParts();
    links.charge(assembly, parts);
    appear(draft, assembly.create(parts));
    containers.noteCreated(draft, parts);
    return true;
  }

  private static boolean isUsable(Draft part, Risk risk) {
    if (part.filled || !part.exists || part.started) {
      return part.exists;
    }
    Stage stage = part.assembly().stage();
    return stage == Stage.FIELDS
        || risk == Risk.EMPTY_PARTS
        || (risk == Risk.UNHOOKED_PARTS && part.leads());
  }

  private boolean tryFill(Draft draft, Risk risk) {
    if (!draft.exists || draft.filled || draft.started) {
      return false;
    }
    Object target = draft.value;
    Assembly assembly = draft.assembly();
    if (target != null && assembly.fills()) {
      @Nullable Object[] parts = visibleParts(draft);
      boolean orders = assembly.stage() == Stage.ORDERS;
      if (draft.leads() || Draft.isAmong(parts) || (orders && risk == Risk.NONE)) {
        assembly.prefill(target, parts);
        return false;
      }
      containers.fill(draft, target, parts);
    }
    draft.filled = true;
    return true;
  }

  /**
   * A draft's parts, with the cycle's collections hidden. Fields are set early so that others can
   * hash the object. But a hook may test a collection for null before it adds to it, and in Java it
   * is null until its holder has been read.
   */
  private @Nullable Object[] visibleParts(Draft draft) {
    @Nullable Object[] known = draft.knownParts();
    if (hasHooks && !draft.left && (draft.leads() || !isContainer(draft))) {
      for (int i = 0; i < known.length; i++) {
        if (draft.parts[i] instanceof Draft part
            && part.cycle == this
            && (known[i] instanceof Collection || known[i] instanceof Map)) {
          known[i] = part;
        }
      }
    }
    return known;
  }

  /**
   * Publishes a draft's new object: sets the fields that waited for it, and queues its other
   * holders for another try.
   */
  private void appear(Draft draft, @Nullable Object value) {
    draft.value = value;
    draft.exists = true;
    for (Draft holder : draft.holders) {
      if (holder.assembly().stage() == Stage.FIELDS) {
        tryFill(holder, Risk.NONE);
      } else if (holder.left && !holder.filled && !holder.started) {
        stuck.add(holder);
      }
    }
  }

  /**
   * Publishes an unfinished object, so that its parts can point back at it before its hooks look at
   * them.
   */
  void show(Draft draft, Object early) {
    if (!draft.exists) {
      draft.assembly().prefill(early, visibleParts(draft));
      appear(draft, early);
    }
  }

  void showBlank(Draft draft) {
    Object blank = draft.exists ? null : draft.assembly().blank();
    if (blank != null) {
      show(draft, blank);
    }
  }

  /**
   * Takes the object that a draft's hooks returned, which {@code readResolve} may have replaced.
   */
  void settle(Draft draft, @Nullable Object finished) {
    Object shown = draft.value;
    if (!draft.exists) {
      appear(draft, finished);
    }
    draft.settle(finished);
    if (shown != null && shown != finished) {
      replaceInHolders(draft, shown);
    }
  }

  private record Replacement(Draft draft, Object old) {}

  /**
   * Replaces an object in its holders after {@code readResolve}. A holder that was constructed from
   * it is constructed again.
   */
  private void replaceInHolders(Draft resolved, Object shown) {
    Set<Draft> remade = new HashSet<>();
    Deque<Replacement> queue = new ArrayDeque<>(List.of(new Replacement(resolved, shown)));
    for (Replacement next = queue.poll(); next != null; next = queue.poll()) {
      for (Draft holder : next.draft.holders) {
        Object target = holder.value;
        if (target == null || holder == next.draft) {
          continue;
        }
        Assembly assembly = holder.assembly();
        if (!holder.filled && !holder.leads() && isContainer(holder) && assembly.fills()) {
          continue; // It has yet to take its parts.
        }
        if ((holder.leads() && !holder.filled) || !holder.isMadeFrom(next.draft)) {
          assembly.replace(target, next.old, next.draft.value);
        } else if (!assembly.showsEarly() && !assembly.fills() && remade.add(holder)) {
          holder.value = Objects.requireNonNull(assembly.create(holder.knownParts()));
          queue.add(new Replacement(holder, target));
        } else {
          throw new SheafException(
              "Cannot read a "
                  + target.getClass().getName()
                  + " inside a cycle: it was made from an object that readResolve then replaced",
              null);
        }
      }
    }
  }
}
