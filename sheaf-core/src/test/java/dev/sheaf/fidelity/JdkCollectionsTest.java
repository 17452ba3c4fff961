package dev.sheaf.fidelity;

import static dev.sheaf.fidelity.Behaviour.ordered;
import static dev.sheaf.fidelity.Behaviour.unordered;
import static dev.sheaf.fidelity.Fruit.fill;
import static dev.sheaf.fidelity.Fruit.fillMap;
import static dev.sheaf.fidelity.Fruit.longestFirst;
import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertStreamSurvives;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static dev.sheaf.testing.RoundTrip.eachSurvives;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.testing.Box;
import java.io.Serializable;
import java.lang.Character.UnicodeScript;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The JDK's collections that hold their own contents. */
@SuppressWarnings("JdkObsolete")
class JdkCollectionsTest {
  @TestFactory
  Stream<DynamicTest> sequencesEmptyAndFilled() {
    return Stream.<Supplier<Collection<String>>>of(
            ArrayList::new,
            LinkedList::new,
            Vector::new,
            Stack::new,
            ArrayDeque::new,
            LinkedHashSet::new,
            CopyOnWriteArrayList::new,
            CopyOnWriteArraySet::new,
            ConcurrentLinkedQueue::new,
            ConcurrentLinkedDeque::new,
            LinkedTransferQueue::new,
            LinkedBlockingQueue::new,
            () -> new LinkedBlockingQueue<>(7),
            () -> new LinkedBlockingDeque<>(7),
            () -> new ArrayBlockingQueue<>(7, true))
        .flatMap(
            empty ->
                Stream.of(
                    ordered("empty " + name(empty), empty::get),
                    ordered(name(empty), () -> fill(empty.get()))));
  }

  @TestFactory
  Stream<DynamicTest> hashTables() {
    return Stream.of(
        unordered("HashSet", () -> fill(new HashSet<>())),
        unordered("empty HashMap", HashMap::new),
        unordered("HashMap", () -> fillMap(new HashMap<>(2, 8f))),
        unordered("Hashtable", () -> fillMap(new Hashtable<>())),
        unordered("WeakHashMap", () -> new WeakHashMap<>(Map.of(TimeUnit.HOURS, 1))),
        unordered("ConcurrentHashMap", () -> fillMap(new ConcurrentHashMap<>())),
        unordered("newKeySet", () -> fill(ConcurrentHashMap.newKeySet())),
        ordered("LinkedHashMap", () -> fillMap(new LinkedHashMap<>())),
        ordered("access order", () -> fillMap(new LinkedHashMap<>(16, 0.75f, true))),
        ordered("empty, access order", () -> new LinkedHashMap<>(16, 0.75f, true)));
  }

  @TestFactory
  Stream<DynamicTest> nullKeysAndValues() {
    List<String> nulls = Arrays.asList("a", null, "b", null);
    Map<String, String> map = new LinkedHashMap<>();
    map.put("a", null);
    map.put(null, "b");
    return eachSurvives(
        new ArrayList<>(nulls),
        new LinkedList<>(nulls),
        new Vector<>(nulls),
        new HashSet<>(nulls),
        new LinkedHashSet<>(nulls),
        new CopyOnWriteArrayList<>(nulls),
        map,
        new HashMap<>(map));
  }

  @TestFactory
  Stream<DynamicTest> sortedCollectionsKeepTheirComparator() {
    Map<String, Comparator<String>> comparators = new LinkedHashMap<>();
    comparators.put("none", null);
    comparators.put("natural", Comparator.naturalOrder());
    comparators.put("reversed", Comparator.reverseOrder());
    comparators.put("case-blind", String.CASE_INSENSITIVE_ORDER);
    comparators.put("custom", longestFirst());
    comparators.put("custom, reversed", longestFirst().reversed());
    comparators.put("nulls first", Comparator.nullsFirst(longestFirst()));
    comparators.put(
        "composed",
        Comparator.comparing((Function<String, Integer> & Serializable) String::length)
            .thenComparing(Comparator.reverseOrder()));
    return comparators.entrySet().stream()
        .flatMap(entry -> sortedBy(entry.getKey(), entry.getValue()));
  }

  private static Stream<DynamicTest> sortedBy(String name, Comparator<String> order) {
    return Stream.of(
        ordered("TreeSet, " + name, () -> fill(new TreeSet<>(order))),
        ordered("TreeMap, " + name, () -> fillMap(new TreeMap<>(order))),
        ordered("empty TreeMap, " + name, () -> new TreeMap<>(order)),
        ordered("skip list set, " + name, () -> fill(new ConcurrentSkipListSet<>(order))),
        ordered("skip list map, " + name, () -> fillMap(new ConcurrentSkipListMap<>(order))),
        unordered("PriorityQueue, " + name, () -> fill(new PriorityQueue<>(order))),
        unordered("blocking queue, " + name, () -> fill(new PriorityBlockingQueue<>(1, order))));
  }

  @Test
  void aPriorityQueueDrainsTiesInTheSameOrder() {
    Supplier<Queue<String>> queue =
        () -> {
          Queue<String> ties = new PriorityQueue<>(String.CASE_INSENSITIVE_ORDER);
          ties.addAll(List.of("b", "ab", "AB", "a", "Ab", "B", "aB", "A"));
          return ties;
        };
    List<String> drained = Stream.generate(queue.get()::poll).limit(8).toList();
    assertCopies(
        queue.get(), copy -> assertThat(Stream.generate(copy::poll).limit(8)).isEqualTo(drained));
  }

  @TestFactory
  Stream<DynamicTest> immutablesFromEmptyUpward() {
    return IntStream.rangeClosed(0, 4)
        .mapToObj(size -> Fruit.NAMES.subList(0, size))
        .flatMap(
            names -> {
              Map<String, Integer> map = fillMap(new HashMap<>());
              map.keySet().retainAll(names);
              return Stream.of(
                  ordered("List.of " + names, () -> List.of(names.toArray())),
                  ordered("Stream.toList " + names, () -> names.stream().toList()),
                  unordered("Set.of " + names, () -> Set.copyOf(names)),
                  unordered("Map.of " + names, () -> Map.copyOf(map)));
            });
  }

  @TestFactory
  Stream<DynamicTest> fixedSize() {
    return Stream.of(
        ordered("Stream.toList with null", () -> Stream.of("a", null).toList()),
        ordered("asList of String[]", () -> Arrays.asList("a", null, "fig")),
        ordered("asList of Object[]", () -> Arrays.<Object>asList("a", 1)),
        ordered("nCopies", () -> Collections.nCopies(3, "fig")),
        ordered("singleton", () -> Collections.singleton("fig")),
        ordered("singletonList", () -> Collections.singletonList(null)),
        ordered("singletonMap", () -> Collections.singletonMap("fig", null)),
        ordered("emptyList", Collections::emptyList),
        ordered("emptySet", Collections::emptySet),
        ordered("emptyMap", Collections::emptyMap),
        ordered("emptyNavigableSet", Collections::emptyNavigableSet),
        ordered("emptyNavigableMap", Collections::emptyNavigableMap));
  }

  @TestFactory
  Stream<DynamicTest> enumCollectionsKnowTheirType() {
    return Stream.of(
        ordered("EnumSet", () -> EnumSet.of(TimeUnit.HOURS, TimeUnit.SECONDS)),
        ordered("empty EnumSet", () -> EnumSet.noneOf(TimeUnit.class)),
        ordered("large EnumSet", () -> EnumSet.of(UnicodeScript.LATIN, UnicodeScript.UNKNOWN)),
        ordered("EnumMap", () -> new EnumMap<>(Collections.singletonMap(TimeUnit.HOURS, null))),
        ordered("empty EnumMap", () -> new EnumMap<>(TimeUnit.class)),
        ordered("empty EnumMap of another type", () -> new EnumMap<>(UnicodeScript.class)));
  }

  @TestFactory
  Stream<DynamicTest> elementsNeedNotBeSerializable() {
    List<Box> boxes = List.of(new Box(1), new Box("two"));
    Map<TimeUnit, Box> map = Map.of(TimeUnit.DAYS, new Box(3));
    return eachSurvives(
        boxes,
        map,
        new Vector<>(boxes),
        new ArrayBlockingQueue<>(2, false, boxes),
        new LinkedBlockingDeque<>(boxes),
        new CopyOnWriteArrayList<>(boxes),
        new EnumMap<>(map),
        new Hashtable<>(map),
        new ConcurrentSkipListMap<>(map),
        Collections.nCopies(2, new Box(4)));
  }

  @Test
  void settingsAreKeptRecordByRecord() {
    List<Object> records = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      records.add(fill(new TreeSet<>(i % 3 == 0 ? null : new Fruit.ByLength(i % 2 * 2 - 1))));
      records.add(i % 3 == 0 ? EnumSet.of(TimeUnit.DAYS) : EnumSet.of(Thread.State.NEW));
    }
    assertStreamSurvives(records);
  }

  @Test
  void anIdentityMapKeepsEqualKeysApart() {
    List<String> key = new ArrayList<>();
    IdentityHashMap<Object, String> map = new IdentityHashMap<>();
    map.put(key, "pointed to");
    map.put(new ArrayList<String>(), "look-alike");
    assertCopies(
        new Object[] {map, key},
        copy -> {
          IdentityHashMap<?, ?> copied = (IdentityHashMap<?, ?>) copy[0];
          assertThat(copied.size()).isEqualTo(2);
          assertThat(copied.get(copy[1])).isEqualTo("pointed to");
        });
  }

  @Test
  void anIdentityMapKeepsEqualStringsAndBoxesApart() {
    IdentityHashMap<Object, Integer> map = new IdentityHashMap<>();
    for (int i = 0; i < 2; i++) {
      map.put("key".repeat(2), map.size());
      map.put(Long.valueOf("1000"), map.size());
    }
    assertCopies(map, copy -> assertThat(copy.values()).containsExactlyInAnyOrder(0, 1, 2, 3));
  }

  @Test
  void propertiesKeepTheirChainOfDefaults() {
    Properties base = new Properties();
    base.setProperty("fallback", "base");
    base.setProperty("hidden", "base");
    Properties properties = new Properties(new Properties(base));
    properties.setProperty("hidden", "own");
    assertSurvives(
        properties,
        copy -> {
          assertThat(copy.getProperty("fallback")).isEqualTo("base");
          assertThat(copy.remove("hidden")).isEqualTo("own");
          assertThat(copy.getProperty("hidden")).isEqualTo("base");
        });
  }

  private static String name(Supplier<?> supplier) {
    return supplier.get().getClass().getSimpleName();
  }
}
