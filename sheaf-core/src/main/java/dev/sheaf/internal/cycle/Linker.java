package dev.sheaf.internal.cycle;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finishes a graph of drafts from the leaves up, so that an object outside any cycle is built from
 * whole parts. This is Tarjan's search for strongly connected components, on the heap. What reaches
 * a hook of the application's is left to the {@link HookScheduler}, which keeps Java's order.
 */
final class Linker {
  private final List<Draft> path = new ArrayList<>();

  /** Drafts whose search is over but whose cycle is still open, parts before their holders. */
  private final List<Draft> waiting = new ArrayList<>();

  private final LinkState links;
  private final HookScheduler scheduler;
  private int visited;

  private Linker(LinkState links) {
    this.links = links;
    scheduler = new HookScheduler(links);
  }

  static @Nullable Object link(Draft root, LinkState links) {
    if (!root.filled) {
      Linker linker = new Linker(links);
      linker.search(root);
      linker.scheduler.walk(root);
    }
    return root.value;
  }

  private void search(Draft root) {
    visit(root);
    while (!path.isEmpty()) {
      Draft draft = path.get(path.size() - 1);
      if (draft.nextPart == draft.parts.length) {
        leave(draft);
      } else if (draft.parts[draft.nextPart++] instanceof Draft part
          && !part.filled
          && !part.searched) {
        if (part.order == 0) {
          visit(part);
        } else {
          draft.lowestReached = Math.min(draft.lowestReached, part.order);
        }
      }
    }
  }

  private void visit(Draft draft) {
    draft.order = ++visited;
    draft.lowestReached = Integer.MAX_VALUE;
    path.add(draft);
  }

  private void leave(Draft draft) {
    path.remove(path.size() - 1);
    if (draft.lowestReached > draft.order) {
      draft.searched = true;
      if (!waitsForHooks(draft)) {
        draft.finishAlone(links);
      }
      return;
    }
    waiting.add(draft);
    if (draft.lowestReached < draft.order) {
      Draft holder = path.get(path.size() - 1);
      holder.lowestReached = Math.min(holder.lowestReached, draft.lowestReached);
      return;
    }
    int start = waiting.size() - 1;
    while (start > 0 && waiting.get(start - 1).order > draft.order) {
      start--;
    }
    List<Draft> members = waiting.subList(start, waiting.size());
    Cycle cycle = Cycle.join(List.copyOf(members), links, scheduler);
    boolean waits = false;
    for (Draft member : members) {
      member.searched = true;
      waits |= waitsForHooks(member);
    }
    members.clear();
    if (!waits) {
      cycle.finish(draft);
    }
  }

  private static boolean waitsForHooks(Draft draft) {
    for (Object held : draft.parts) {
      if (held instanceof Draft part
          && !part.filled
          && (draft.cycle == null || part.cycle != draft.cycle)) {
        return true;
      }
    }
    return draft.assembly().hooks() != Assembly.Hooks.NONE;
  }
}
