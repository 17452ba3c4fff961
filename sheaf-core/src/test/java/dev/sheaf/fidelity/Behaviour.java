package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Queue;
import java.util.RandomAccess;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.DynamicTest;

/** Puts a collection or map through reads and writes, and notes every answer and refusal. */
final class Behaviour {
  private static final List<Object> PROBES =
      Arrays.asList("fig", "FIG", "a", "zucchini", "grape", TimeUnit.DAYS, 42, null);
  private static final List<Class<?>> INTERFACES =
      List.of(
          List.class,
          RandomAccess.class,
          Set.class,
          SortedSet.class,
          NavigableSet.class,
          Queue.class,
          Deque.class,
          SortedMap.class,
          NavigableMap.class,
          ConcurrentMap.class);

  private final List<String> notes = new ArrayList<>();
  private final Collection<?> contents;
  private final boolean ordered;

  private Behaviour(Collection<?> contents, boolean ordered) {
    this.contents = contents;
    this.ordered = ordered;
  }

  /** A test that copies behave as a new original does, and iterate in the same order. */
  static DynamicTest ordered(String name, Supplier<Object> original) {
    return test(name, original, true);
  }

  /** A test that copies behave as a new original does, in whatever order they iterate. */
  static DynamicTest unordered(String name, Supplier<Object> original) {
    return test(name, original, false);
  }

  private static DynamicTest test(String name, Supplier<Object> original, boolean ordered) {
    return DynamicTest.dynamicTest(
        name,
        () -> {
          List<String> expected = observe(original.get(), ordered);
          assertSurvives(
              original.get(),
              copy -> assertThat(observe(copy, ordered)).containsExactlyElementsOf(expected));
        });
  }

  @SuppressWarnings("unchecked") // Probes of the wrong type show whether a collection checks.
  private static List<String> observe(Object subject, boolean ordered) {
    var behaviour =
        new Behaviour(
            subject instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) subject, ordered);
    behaviour.note("is", () -> INTERFACES.stream().filter(i -> i.isInstance(subject)).toList());
    if (subject instanceof Map) {
      behaviour.exercise((Map<Object, Object>) subject);
    } else {
      behaviour.exercise((Collection<Object>) subject);
    }
    return behaviour.notes;
  }

  private void exercise(Collection<Object> collection) {
    for (Object probe : PROBES) {
      note("contains " + probe, () -> collection.contains(probe));
    }
    if (collection instanceof BlockingQueue<Object> queue) {
      note("capacity", queue::remainingCapacity);
    }
    if (collection instanceof List<Object> list) {
      note("set", () -> list.set(0, "plum"));
      note("set a number", () -> list.set(0, 7));
    }
    for (Object probe : PROBES) {
      note("add " + probe, () -> collection.add(probe));
    }
    note("remove", () -> collection.remove("fig"));
    if (collection instanceof Queue<Object> queue) {
      for (int left = queue.size(); left > 0; left--) {
        note("poll", queue::poll);
      }
    }
    note("removeIf", () -> collection.removeIf(element -> true));
  }

  private void exercise(Map<Object, Object> map) {
    for (Object probe : PROBES) {
      note("get " + probe, () -> map.get(probe));
    }
    for (Object probe : PROBES) {
      note("put " + probe, () -> map.put(probe, Objects.hashCode(probe)));
    }
    note("put null", () -> map.put("fig", null));
    note("put text", () -> map.put("fig", "text"));
    note("remove", () -> map.remove("fig"));
    note("removeIf", () -> map.keySet().removeIf(key -> true));
  }

  private void note(String action, Supplier<Object> step) {
    Object outcome;
    try {
      outcome = step.get();
    } catch (RuntimeException e) {
      outcome = e.getClass().getSimpleName();
    }
    List<String> after = new ArrayList<>();
    contents.forEach(element -> after.add(String.valueOf(element)));
    if (!ordered) {
      Collections.sort(after);
    }
    notes.add(action + " -> " + outcome + " " + after);
  }
}
