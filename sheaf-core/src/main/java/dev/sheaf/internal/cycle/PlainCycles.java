package dev.sheaf.internal.cycle;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finishes cycles of only fields, lists and arrays, which are the most common. No member inspects
 * its parts, so any order will do and the {@link Linker}'s search is not needed.
 */
final class PlainCycles {
  private PlainCycles() {}

  /** Finishes all that a draft reaches, or returns false and finishes nothing. */
  static boolean finish(Draft root) {
    if (root.filled) {
      return true;
    }
    if (!list(root)) {
      return false;
    }
    for (Draft draft = root; draft != null; draft = after(draft)) {
      @Nullable Object[] parts = draft.parts;
      Object target = create(draft);
      if (!draft.assembly().fills()) {
        draft.filled = true;
        continue;
      }
      for (int i = 0; i < parts.length; i++) {
        if (parts[i] instanceof Draft part) {
          parts[i] = part.filled ? part.value : create(part);
        }
      }
      draft.assembly().fill(target, parts);
      draft.filled = true;
    }
    return true;
  }

  /** Chains the unfinished drafts that the root reaches, and returns whether all only store. */
  private static boolean list(Draft root) {
    Draft last = root;
    root.following = root;
    for (Draft draft = root; draft != null; draft = after(draft)) {
      if (!draft.onlyStores() && !draft.wrapsExisting()) {
        return false;
      }
      for (Object held : draft.parts) {
        if (held instanceof Draft part && !part.filled && part.following == null) {
          last.following = part;
          part.following = part;
          last = part;
        }
      }
    }
    return true;
  }

  private static @Nullable Draft after(Draft draft) {
    return draft.following == draft ? null : draft.following;
  }

  private static Object create(Draft draft) {
    if (!draft.exists) {
      Assembly assembly = draft.assembly();
      draft.value = assembly.create(assembly.fills() ? draft.parts : draft.knownParts());
      draft.exists = true;
    }
    return Objects.requireNonNull(draft.value);
  }
}
