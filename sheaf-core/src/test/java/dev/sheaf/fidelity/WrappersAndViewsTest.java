package dev.sheaf.fidelity;

import static dev.sheaf.fidelity.Behaviour.ordered;
import static dev.sheaf.fidelity.Fruit.fill;
import static dev.sheaf.fidelity.Fruit.fillMap;
import static dev.sheaf.fidelity.Fruit.longestFirst;
import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static java.util.Collections.asLifoQueue;
import static java.util.Collections.checkedCollection;
import static java.util.Collections.checkedList;
import static java.util.Collections.checkedMap;
import static java.util.Collections.checkedNavigableSet;
import static java.util.Collections.checkedQueue;
import static java.util.Collections.checkedSet;
import static java.util.Collections.checkedSortedMap;
import static java.util.Collections.newSetFromMap;
import static java.util.Collections.synchronizedCollection;
import static java.util.Collections.synchronizedList;
import static java.util.Collections.synchronizedMap;
import static java.util.Collections.synchronizedNavigableMap;
import static java.util.Collections.synchronizedNavigableSet;
import static java.util.Collections.synchronizedSet;
import static java.util.Collections.synchronizedSortedMap;
import static java.util.Collections.synchronizedSortedSet;
import static java.util.Collections.unmodifiableCollection;
import static java.util.Collections.unmodifiableList;
import static java.util.Collections.unmodifiableMap;
import static java.util.Collections.unmodifiableNavigableMap;
import static java.util.Collections.unmodifiableNavigableSet;
import static java.util.Collections.unmodifiableSet;
import static java.util.Collections.unmodifiableSortedMap;
import static java.util.Collections.unmodifiableSortedSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sheaf.testing.Box;
import dev.sheaf.testing.Jvm;
import dev.sheaf.testing.RoundTrip;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** The JDK's collections that stand in front of another. */
@SuppressWarnings("JdkObsolete")
class WrappersAndViewsTest {
  @TestFactory
  Stream<DynamicTest> unmodifiable() {
    return Stream.of(
        ordered("collection", () -> unmodifiableCollection(list())),
        ordered("list", () -> unmodifiableList(list())),
        ordered("linked list", () -> unmodifiableList(new LinkedList<>(list()))),
        ordered("set", () -> unmodifiableSet(new LinkedHashSet<>(list()))),
        ordered(
            "set over a tree",
            () -> unmodifiableSet(fill(new TreeSet<>(String.CASE_INSENSITIVE_ORDER)))),
        ordered("sorted set", () -> unmodifiableSortedSet(treeSet())),
        ordered("navigable set", () -> unmodifiableNavigableSet(treeSet())),
        ordered("map", () -> unmodifiableMap(map())),
        ordered(
            "access-ordered map", () -> unmodifiableMap(fillMap(new LinkedHashMap<>(8, 1, true)))),
        ordered("sorted map", () -> unmodifiableSortedMap(treeMap())),
        ordered("navigable map", () -> unmodifiableNavigableMap(treeMap())));
  }

  @TestFactory
  Stream<DynamicTest> synchronizedAndChecked() {
    return Stream.of(
        ordered("synchronized collection", () -> synchronizedCollection(treeSet())),
        ordered("synchronized list", () -> synchronizedList(list())),
        ordered("synchronized fixed list", () -> synchronizedList(Arrays.asList("a", "b"))),
        ordered("synchronized set", () -> synchronizedSet(treeSet())),
        ordered("synchronized sorted set", () -> synchronizedSortedSet(treeSet())),
        ordered("synchronized navigable set", () -> synchronizedNavigableSet(treeSet())),
        ordered("synchronized map", () -> synchronizedMap(map())),
        ordered("synchronized sorted map", () -> synchronizedSortedMap(treeMap())),
        ordered("synchronized navigable map", () -> synchronizedNavigableMap(treeMap())),
        ordered("checked collection", () -> checkedCollection(list(), String.class)),
        ordered("checked list", () -> checkedList(list(), String.class)),
        ordered("checked queue", () -> checkedQueue(new ArrayDeque<>(list()), String.class)),
        ordered("checked set", () -> checkedSet(new LinkedHashSet<>(list()), String.class)),
        ordered("checked navigable set", () -> checkedNavigableSet(treeSet(), String.class)),
        ordered("checked map", () -> checkedMap(map(), String.class, Integer.class)),
        ordered(
            "checked sorted map", () -> checkedSortedMap(treeMap(), String.class, Integer.class)),
        ordered("nested", () -> synchronizedList(checkedList(list(), String.class))),
        ordered("set from map", () -> fill(newSetFromMap(new TreeMap<>(longestFirst())))),
        ordered("last in, first out", () -> asLifoQueue(new ArrayDeque<>(list()))));
  }

  @Test
  void synchronizedWrappersLockOnThemselves() {
    assertSurvives(synchronizedList(list()), copy -> copy.forEach(e -> assertLocked(copy)));
    assertSurvives(synchronizedSet(treeSet()), copy -> copy.forEach(e -> assertLocked(copy)));
    assertSurvives(synchronizedMap(map()), copy -> copy.keySet().forEach(e -> assertLocked(copy)));
  }

  private static void assertLocked(Object monitor) {
    assertThat(Thread.holdsLock(monitor)).isTrue();
  }

  record Guarded(List<Box> before, List<Box> backing, List<Box> after) {}

  @Test
  void aWrapperStillShowsTheListThatItsRecordAlsoHolds() {
    for (UnaryOperator<List<Box>> wrap :
        List.<UnaryOperator<List<Box>>>of(
            Collections::unmodifiableList,
            Collections::synchronizedList,
            list -> checkedList(list, Box.class))) {
      List<Box> backing = new ArrayList<>(List.of(new Box(1)));
      assertSurvives(
          new Guarded(wrap.apply(backing), backing, wrap.apply(backing)),
          copy -> {
            copy.backing().add(new Box(2));
            assertThat(copy.before()).hasSize(2);
            assertThat(copy.after()).hasSize(2);
          });
    }
  }

  @Test
  void aListStillWritesThroughToTheArrayThatItsRecordAlsoHolds() {
    String[] array = {"a", "b"};
    assertSurvives(
        new Object[] {Arrays.asList(array), array},
        copy -> {
          ((String[]) copy[1])[0] = "changed";
          assertThat(copy[0]).isEqualTo(List.of("changed", "b"));
        });
  }

  @TestFactory
  Stream<DynamicTest> sortedViewsKeepTheirRangeAndDirection() {
    return Stream.of(
        ordered("subMap", () -> treeMap().subMap("banana", true, "fig", false)),
        ordered("descendingMap", () -> treeMap().descendingMap()),
        ordered("descendingSet", () -> treeSet().descendingSet()),
        ordered("skip list headMap", () -> new ConcurrentSkipListMap<>(treeMap()).headMap("pear")));
  }

  @TestFactory
  Stream<DynamicTest> viewsKeepTheEntriesThatWereVisible() {
    return Stream.<Collection<?>>of(
            list().subList(1, 3),
            list().subList(2, 2),
            list().subList(1, 4).subList(1, 2),
            new LinkedList<>(list()).subList(1, 3),
            new Vector<>(list()).subList(1, 3),
            new CopyOnWriteArrayList<>(list()).subList(1, 3),
            Fruit.NAMES.subList(1, 3),
            Arrays.asList("a", "b", "c").subList(1, 3),
            unmodifiableList(list()).subList(1, 3),
            map().keySet(),
            map().values(),
            map().entrySet(),
            new HashMap<>(map()).keySet(),
            new HashMap<>(map()).values(),
            new HashMap<>(map()).entrySet(),
            treeMap().keySet(),
            treeMap().descendingKeySet(),
            treeMap().values(),
            treeMap().entrySet(),
            treeSet().headSet("pear"),
            new Hashtable<>(map()).keySet(),
            new ConcurrentHashMap<>(map()).keySet(),
            new ConcurrentHashMap<>(map()).values(),
            Map.of("a", 1).keySet(),
            Map.of("a", 1).entrySet(),
            unmodifiableMap(map()).entrySet())
        .map(view -> dynamicTest(view.getClass().getName(), () -> assertSameEntries(view)));
  }

  @SuppressWarnings("UndefinedEquals") // Only lists and sets are compared.
  private static void assertSameEntries(Collection<?> view) {
    boolean hashed =
        view.getClass().getName().matches(".*(\\.(Concurrent)?HashMap.*|SynchronizedSet)");
    assertCopies(
        view,
        copy -> {
          assertThat(copy.toArray()).containsExactlyInAnyOrder(view.toArray());
          if (!hashed) {
            assertThat(copy.toArray()).containsExactly(view.toArray());
          }
          if (view instanceof List || view instanceof Set) {
            assertThat(copy.equals(view)).as("equal to the view").isTrue();
          }
        });
  }

  @Test
  void aViewOfAnImmutableCollectionStillRefusesWrites() {
    for (Collection<?> view :
        List.of(
            Fruit.NAMES.subList(1, 3),
            unmodifiableList(list()).subList(1, 3),
            unmodifiableMap(map()).keySet(),
            Map.of("a", 1, "b", 2).keySet(),
            Map.of("a", 1, "b", 2).values())) {
      assertCopies(
          view,
          copy ->
              assertThatThrownBy(copy::clear).isInstanceOf(UnsupportedOperationException.class));
    }
  }

  @Test
  void aViewOfAnAbstractMapRemovesIfItsMapDoes() {
    for (Collection<Integer> view :
        List.of(treeMap().descendingMap().values(), treeMap().headMap("pear").values())) {
      assertCopies(view, copy -> assertThat(copy.removeIf(value -> true)).isTrue());
      assertThat(view).isNotEmpty();
    }
  }

  static final class Sublists {
    private Sublists() {}

    public static void main(String[] arguments) {
      for (List<String> whole :
          List.of(
              Arrays.asList("a", "b"),
              Collections.singletonList("a"),
              new LinkedList<>(list()),
              new Vector<>(list()))) {
        List<String> copy = RoundTrip.copy(whole.subList(0, 1));
        System.out.println(allows(() -> copy.set(0, "c")) + " " + allows(() -> copy.add("c")));
      }
    }

    private static boolean allows(Runnable write) {
      try {
        write.run();
        return true;
      } catch (UnsupportedOperationException e) {
        return false;
      }
    }
  }

  @Test
  void aSublistAllowsTheWritesOfItsListWhereSparksOptionsShowThat(@TempDir Path directory)
      throws Exception {
    List<String> open = List.of("--add-opens=java.base/java.util=ALL-UNNAMED");
    assertThat(Jvm.run(directory, open, Sublists.class).lines())
        .containsExactly("true false", "false false", "true true", "true true");
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void aReversedImmutableListStillRefusesWrites() throws Exception {
    assertCopies(
        (List<?>) List.class.getMethod("reversed").invoke(List.of(1, 2, 3)),
        copy -> {
          assertThat(copy).isEqualTo(List.of(3, 2, 1));
          assertThatThrownBy(copy::clear).isInstanceOf(UnsupportedOperationException.class);
        });
  }

  @Test
  void theKeysOfASortedMapKeepTheirComparator() {
    assertCopies(
        treeMap().navigableKeySet(), copy -> assertThat(copy.ceiling("zzzzz")).isEqualTo("pear"));
  }

  private static List<String> list() {
    return fill(new ArrayList<>());
  }

  private static NavigableSet<String> treeSet() {
    return fill(new TreeSet<>(longestFirst()));
  }

  private static Map<String, Integer> map() {
    return fillMap(new LinkedHashMap<>());
  }

  private static NavigableMap<String, Integer> treeMap() {
    return fillMap(new TreeMap<>(longestFirst()));
  }

  @Test
  void viewsOfAnIdentityMapKeepKeysThatAreEqual() {
    var map = new IdentityHashMap<String, Integer>();
    map.put("ab".substring(1), 1);
    map.put("ab".substring(1), 1);
    assertCopies(map.keySet(), copy -> assertThat(copy).hasSize(2));
    assertCopies(map.entrySet(), copy -> assertThat(copy).hasSize(2));
  }

  @Test
  void anEntryOfAnUnmodifiableMapStaysReadOnly() {
    assertCopies(
        Collections.unmodifiableMap(new HashMap<>(Map.of("a", 1))).entrySet().iterator().next(),
        copy ->
            assertThatThrownBy(() -> copy.setValue(2))
                .isInstanceOf(UnsupportedOperationException.class));
  }
}
