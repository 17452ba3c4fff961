package dev.sheaf.fidelity;

import static dev.sheaf.fidelity.Behaviour.ordered;
import static dev.sheaf.fidelity.Behaviour.unordered;
import static dev.sheaf.fidelity.Fruit.NAMES;
import static dev.sheaf.fidelity.Fruit.fill;
import static dev.sheaf.fidelity.Fruit.fillMap;
import static dev.sheaf.fidelity.Fruit.longestFirst;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static dev.sheaf.testing.RoundTrip.eachSurvives;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableRangeMap;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Ordering;
import com.google.common.collect.Range;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import com.google.common.collect.TreeMultimap;
import com.google.common.collect.TreeMultiset;
import com.google.common.collect.TreeRangeSet;
import com.google.common.hash.HashCode;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.Ints;
import com.google.common.primitives.UnsignedLong;
import dev.sheaf.testing.Box;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class GuavaTypesTest {
  private static final Map<String, Integer> MAP = fillMap(new LinkedHashMap<>());

  @TestFactory
  Stream<DynamicTest> immutables() {
    return Stream.of(
        ordered("empty list", ImmutableList::of),
        ordered("list of one", () -> ImmutableList.of("fig")),
        ordered("list", () -> ImmutableList.copyOf(NAMES)),
        ordered("reversed sublist", () -> ImmutableList.copyOf(NAMES).subList(1, 4).reverse()),
        ordered("empty set", ImmutableSet::of),
        ordered("set", () -> ImmutableSet.copyOf(NAMES)),
        ordered("enum set", () -> Sets.immutableEnumSet(TimeUnit.DAYS, TimeUnit.SECONDS)),
        ordered("sorted set", () -> ImmutableSortedSet.copyOf(longestFirst(), NAMES)),
        ordered("multiset", () -> ImmutableMultiset.of("pear", "fig", "pear")),
        ordered("sorted multiset", () -> ImmutableSortedMultiset.copyOf(longestFirst(), NAMES)),
        ordered("empty map", ImmutableMap::of),
        ordered("map", () -> ImmutableMap.copyOf(MAP)),
        ordered("keys", () -> ImmutableMap.copyOf(MAP).keySet()),
        ordered("bimap", () -> ImmutableBiMap.copyOf(MAP)),
        ordered("sorted map", () -> ImmutableSortedMap.copyOf(MAP, longestFirst())));
  }

  @TestFactory
  Stream<DynamicTest> mutables() {
    return Stream.of(
        unordered("HashMultiset", () -> fill(fill(HashMultiset.create()))),
        unordered("ConcurrentHashMultiset", () -> fill(ConcurrentHashMultiset.create())),
        ordered("LinkedHashMultiset", () -> fill(fill(LinkedHashMultiset.create()))),
        ordered("TreeMultiset", () -> fill(TreeMultiset.create(longestFirst()))),
        ordered("HashBiMap", () -> HashBiMap.create(MAP)),
        ordered("EvictingQueue", () -> fill(EvictingQueue.create(3))),
        ordered("Ints.asList", () -> Ints.asList(1, 2, 3)));
  }

  @TestFactory
  Stream<DynamicTest> multimapsTakeLaterEntriesAsTheOriginalDoes() {
    return Stream.<Supplier<Multimap<String, Integer>>>of(
            ArrayListMultimap::create,
            HashMultimap::create,
            LinkedListMultimap::create,
            LinkedHashMultimap::create,
            () -> TreeMultimap.create(longestFirst(), Comparator.<Integer>reverseOrder()),
            () -> MultimapBuilder.treeKeys(longestFirst()).arrayListValues().build(),
            () -> Multimaps.synchronizedListMultimap(LinkedListMultimap.create()))
        .map(empty -> dynamicTest(empty.get().getClass().getName(), () -> checkMultimap(empty)));
  }

  private static void checkMultimap(Supplier<Multimap<String, Integer>> empty) {
    Multimap<String, Integer> twice = addEntries(addEntries(empty.get()));
    boolean hashed = twice instanceof ArrayListMultimap || twice instanceof HashMultimap;
    assertSurvives(
        addEntries(empty.get()),
        copy -> {
          assertThat(addEntries(copy)).isEqualTo(twice);
          if (!hashed) {
            assertThat(copy.entries()).containsExactlyElementsOf(twice.entries());
          }
        });
  }

  private static Multimap<String, Integer> addEntries(Multimap<String, Integer> multimap) {
    for (String name : NAMES) {
      multimap.put(name, multimap.size());
      multimap.put("fig", name.length());
    }
    return multimap;
  }

  @TestFactory
  Stream<DynamicTest> values() {
    Table<String, Integer, String> table =
        ImmutableTable.<String, Integer, String>builder()
            .put("pear", 2, "x")
            .put("banana", 1, "y")
            .build();
    Table<String, Integer, String> tree =
        TreeBasedTable.create(longestFirst(), Comparator.<Integer>reverseOrder());
    tree.putAll(table);
    return eachSurvives(
        ImmutableListMultimap.of("b", 2, "a", 1, "b", 2),
        ImmutableSetMultimap.of("b", 2, "a", 1),
        ImmutableListMultimap.of(),
        table,
        tree,
        HashBasedTable.create(table),
        Range.closedOpen(1, 5),
        Range.all(),
        ImmutableRangeSet.of(Range.atLeast("m")),
        TreeRangeSet.create(List.of(Range.open(1, 3))),
        ImmutableRangeMap.of(Range.open(1, 3), "a"),
        com.google.common.base.Optional.of(1),
        com.google.common.base.Optional.absent(),
        UnsignedLong.MAX_VALUE,
        ImmutableIntArray.of(1, 2, 3).subArray(1, 2),
        HashCode.fromLong(7),
        Ordering.natural().reverse().nullsLast());
  }

  @Test
  void immutablesKeepSharingAndNeedNoSerializableElements() {
    Box box = new Box(1);
    ImmutableList<Box> list = ImmutableList.of(box, new Box(1), box);
    assertSurvives(List.of(list, list, ImmutableMap.of(box, list), ImmutableSet.of(box), box));
  }
}
