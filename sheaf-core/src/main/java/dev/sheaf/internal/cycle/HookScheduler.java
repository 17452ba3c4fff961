package dev.sheaf.internal.cycle;

import dev.sheaf.SheafException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Finishes drafts in the order of Java serialization: a hook starts when its object is first
 * reached, and each part is built when the hook asks for it. Only hooks nest on the stack. Once
 * that runs low, a hook starts after its parts, which costs none.
 */
final class HookScheduler {
  private final LinkState links;
  private final StackGuard stack = new StackGuard();
  private int nesting;

  /**
   * The exception of a part that failed. The record fails even if the hook that asked for the part
   * catches it.
   */
  private @Nullable RuntimeException failure;

  private static final class Visit {
    final Draft draft;
    final @Nullable Object[] parts;
    int next;

    Visit(Draft draft) {
      this.draft = draft;
      int[] order = draft.assembly().fieldOrder();
      parts = order == null ? draft.parts : Draft.inTurn(draft.parts, 0, order);
    }
  }

  HookScheduler(LinkState links) {
    this.links = links;
  }

  /** Finishes all that is first reached through a draft, as far as open cycles allow. */
  void walk(Draft start) {
    if (!start.awaitsWalk()) {
      return;
    }
    enter(start);
    if (start.filled && start.cycle == null) { // Its hooks have asked for all its parts.
      return;
    }
    Deque<Visit> path = new ArrayDeque<>();
    path.push(new Visit(start));
    while (!path.isEmpty()) {
      Visit visit = path.getFirst();
      if (visit.next == visit.parts.length) {
        leave(path.pop().draft);
      } else if (visit.parts[visit.next++] instanceof Draft part && part.awaitsWalk()) {
        enter(part);
        path.push(new Visit(part));
      }
    }
  }

  private void enter(Draft draft) {
    draft.entered = true;
    if (draft.cycle != null) {
      draft.cycle.enter(draft);
    }
    if (draft.waitsToLead()) {
      if (hasRoom()) {
        lead(draft);
      } else if (draft.cycle != null) {
        draft.cycle.showBlank(draft);
      }
    }
  }

  private void leave(Draft draft) {
    draft.left = true;
    if (draft.waitsToLead()) {
      lead(draft);
    }
    if (draft.cycle != null) {
      draft.cycle.leave(draft);
    } else if (!draft.filled) {
      draft.finishAlone(links);
    }
  }

  boolean hasRoom() {
    return stack.allows(nesting);
  }

  /** Runs an object's hooks, and builds its parts as they ask. */
  void lead(Draft draft) {
    draft.started = true;
    nesting++;
    Object finished;
    try {
      finished = draft.assembly().createEarly(draft.value, draft.parts, new OnDemand(draft));
    } catch (RuntimeException e) {
      if (failure == null) {
        failure = draft.left && draft.cycle != null && stack.isExhausted() ? tooDeep(e) : e;
      }
      throw failure;
    }
    if (failure != null) {
      throw failure;
    }
    nesting--;
    if (draft.cycle == null) {
      draft.settle(finished);
    } else {
      draft.cycle.settle(draft, finished);
    }
  }

  private static SheafException tooDeep(RuntimeException e) {
    return new SheafException(
        e.getMessage()
            + ". Hooks nest deeper here than the stack allows, so this one started before that of"
            + " its holder. Read it on a thread with a larger stack (-Xss)",
        e);
  }

  private final class OnDemand implements PartSupplier {
    private final Draft owner;

    OnDemand(Draft owner) {
      this.owner = owner;
    }

    @Override
    public @Nullable Object get(@Nullable Object part) {
      if (failure != null) {
        throw failure;
      }
      try {
        if (part instanceof Draft draft) {
          walk(draft);
          if (draft.cycle != null) {
            draft.cycle.supply(draft);
          }
          part = draft.value;
        }
        links.charge(owner.assembly(), new Object[] {part});
        return part;
      } catch (RuntimeException e) {
        failure = e;
        throw e;
      }
    }

    @Override
    public void show(Object early) {
      if (owner.cycle != null) {
        owner.cycle.show(owner, early);
      }
    }

    @Override
    public boolean isPrefilled() {
      return owner.cycle != null;
    }

    @Override
    public boolean isLate() {
      return owner.left;
    }
  }
}
