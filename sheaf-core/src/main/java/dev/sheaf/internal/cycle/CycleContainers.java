package dev.sheaf.internal.cycle;

import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.Assembly.Stage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills the containers of one {@link Cycle}. A key may be unfinished when its set or map takes it
 * in, so each is put in order again at the end, and checked.
 */
final class CycleContainers {
  /** Sets within sets may each need another pass, but not without end. */
  private static final int MAX_REFILLS = 8;

  private static final Pattern IMMUTABLE =
      Pattern.compile("(scala\\.collection\\.immutable|com\\.google\\.common\\..*Immutable).*");

  private final LinkState links;

  /** Members that were created from a collection that was still empty. */
  private final List<Draft> premature = new ArrayList<>(0);

  /** Immutable sets and maps of libraries, which cannot hash their keys again. */
  private final List<Draft> immutable = new ArrayList<>(0);

  CycleContainers(LinkState links) {
    this.links = links;
  }

  void notePremature(Draft draft) {
    premature.add(draft);
  }

  void noteCreated(Draft draft, @Nullable Object[] parts) {
    if (draft.value != null
        && IMMUTABLE.matcher(draft.value.getClass().getName()).matches()
        && !draft.assembly().keys(parts).isEmpty()) {
      immutable.add(draft);
    }
  }

  /** Gives an object its parts. A collection keeps what hooks have added to it meanwhile. */
  @SuppressWarnings("unchecked")
  void fill(Draft draft, Object target, @Nullable Object[] parts) {
    Stage stage = draft.assembly().stage();
    Runnable addAgain = () -> {};
    if (stage != Stage.FIELDS && target instanceof Collection<?> some && !some.isEmpty()) {
      List<Object> added = new ArrayList<>(some);
      addAgain = () -> ((Collection<Object>) target).addAll(added);
    } else if (stage != Stage.FIELDS && target instanceof Map<?, ?> some && !some.isEmpty()) {
      Map<Object, Object> added = new LinkedHashMap<>(some);
      addAgain = () -> added.forEach(((Map<Object, Object>) target)::putIfAbsent);
    }
    if (stage == Stage.ORDERS) {
      draft.ordered = tryOrder(draft.assembly(), target, parts) == null;
    } else {
      links.charge(draft.assembly(), parts);
      draft.assembly().fill(target, parts);
    }
    addAgain.run();
  }

  /** Fills a set or map again with what it holds by now, and returns what went wrong. */
  @Nullable RuntimeException reorder(Draft draft) {
    Object target = draft.value;
    if (target == null) {
      return null;
    }
    if (draft.ordered) {
      draft.present = draft.assembly().presentParts(target);
    }
    RuntimeException failure =
        tryOrder(
            draft.assembly(), target, draft.present != null ? draft.present : draft.knownParts());
    draft.ordered = failure == null;
    return failure;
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

  /** Throws unless every table can be made to find its keys. */
  void check(List<Draft> members) {
    for (int pass = 1; ; pass++) {
      RuntimeException failure = null;
      Object faulty = null;
      for (Draft member : members) {
        RuntimeException e = member.assembly().stage() == Stage.ORDERS ? reorder(member) : null;
        if (e != null) {
          failure = e;
          faulty = member.value;
        }
      }
      if (faulty == null) {
        faulty = findFaulty(members);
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

  private @Nullable Object findFaulty(List<Draft> members) {
    for (Draft member : members) {
      if (member.value != null
          && member.assembly().stage() != Stage.FIELDS
          && !findsItsKeys(member.value)) {
        return member.value;
      }
    }
    for (Draft member : premature) {
      if (member.value != null && !member.assembly().holds(member.value, member.knownParts())) {
        return member.value;
      }
    }
    for (Draft member : immutable) { // Unfinished keys may have merged, or been filed wrongly.
      Object again = member.assembly().create(member.knownParts());
      if (!Objects.equals(again, member.value) || !Objects.equals(member.value, again)) {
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
