package dev.sheaf.fidelity;

import static com.google.common.collect.testing.features.CollectionFeature.ALLOWS_NULL_VALUES;
import static com.google.common.collect.testing.features.CollectionFeature.KNOWN_ORDER;
import static com.google.common.collect.testing.features.CollectionFeature.SUPPORTS_ITERATOR_REMOVE;
import static dev.sheaf.testing.RoundTrip.copy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.testing.FeatureSpecificTestSuiteBuilder;
import com.google.common.collect.testing.ListTestSuiteBuilder;
import com.google.common.collect.testing.MapTestSuiteBuilder;
import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.SetTestSuiteBuilder;
import com.google.common.collect.testing.TestStringListGenerator;
import com.google.common.collect.testing.TestStringMapGenerator;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.TestStringSetGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import com.google.common.collect.testing.features.Feature;
import com.google.common.collect.testing.features.ListFeature;
import com.google.common.collect.testing.features.MapFeature;
import com.google.common.collect.testing.features.SetFeature;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import junit.framework.TestResult;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs guava-testlib's contract suites on copies, with the features of their originals. */
@SuppressWarnings("JdkObsolete")
class CollectionContractsTest {
  @TestFactory
  Stream<DynamicTest> lists() {
    return Stream.of(
        list("ArrayList", ArrayList::new, ListFeature.GENERAL_PURPOSE, ALLOWS_NULL_VALUES),
        list("LinkedList", LinkedList::new, ListFeature.GENERAL_PURPOSE, ALLOWS_NULL_VALUES),
        list("Arrays.asList", list -> list, ListFeature.SUPPORTS_SET, ALLOWS_NULL_VALUES),
        list("unmodifiableList", Collections::unmodifiableList, ALLOWS_NULL_VALUES),
        list("List.of", List::copyOf),
        list("ImmutableList", ImmutableList::copyOf, CollectionFeature.ALLOWS_NULL_QUERIES));
  }

  @TestFactory
  Stream<DynamicTest> sets() {
    return Stream.of(
        set("HashSet", HashSet::new, SetFeature.GENERAL_PURPOSE, ALLOWS_NULL_VALUES),
        set(
            "LinkedHashSet",
            LinkedHashSet::new,
            SetFeature.GENERAL_PURPOSE,
            ALLOWS_NULL_VALUES,
            KNOWN_ORDER),
        set("TreeSet", TreeSet::new, SetFeature.GENERAL_PURPOSE),
        set("Set.of", Set::copyOf),
        set("ImmutableSet", ImmutableSet::copyOf, KNOWN_ORDER));
  }

  @TestFactory
  Stream<DynamicTest> queues() {
    return Stream.of(
        queue("ArrayDeque", ArrayDeque::new),
        queue("ConcurrentLinkedQueue", ConcurrentLinkedQueue::new));
  }

  @TestFactory
  Stream<DynamicTest> maps() {
    Feature<?> writable = MapFeature.GENERAL_PURPOSE;
    Feature<?> nullKeys = MapFeature.ALLOWS_NULL_KEYS;
    Feature<?> nullValues = MapFeature.ALLOWS_NULL_VALUES;
    return Stream.of(
        map("HashMap", HashMap::new, writable, SUPPORTS_ITERATOR_REMOVE, nullKeys, nullValues),
        map(
            "LinkedHashMap",
            map -> map,
            writable,
            SUPPORTS_ITERATOR_REMOVE,
            nullKeys,
            nullValues,
            KNOWN_ORDER),
        map("TreeMap", TreeMap::new, writable, SUPPORTS_ITERATOR_REMOVE, nullValues),
        map("unmodifiableMap", Collections::unmodifiableMap, nullKeys, nullValues, KNOWN_ORDER));
  }

  private static DynamicTest list(
      String name, UnaryOperator<List<String>> make, Feature<?>... features) {
    var generator =
        new TestStringListGenerator() {
          @Override
          protected List<String> create(String[] elements) {
            return copy(make.apply(Arrays.asList(elements)));
          }
        };
    return run(name, ListTestSuiteBuilder.using(generator), features);
  }

  private static DynamicTest set(
      String name, Function<List<String>, Set<String>> make, Feature<?>... features) {
    var generator =
        new TestStringSetGenerator() {
          @Override
          protected Set<String> create(String[] elements) {
            return copy(make.apply(Arrays.asList(elements)));
          }
        };
    return run(name, SetTestSuiteBuilder.using(generator), features);
  }

  private static DynamicTest queue(String name, Function<List<String>, Queue<String>> make) {
    var generator =
        new TestStringQueueGenerator() {
          @Override
          protected Queue<String> create(String[] elements) {
            return copy(make.apply(Arrays.asList(elements)));
          }
        };
    return run(
        name,
        QueueTestSuiteBuilder.using(generator),
        CollectionFeature.GENERAL_PURPOSE,
        KNOWN_ORDER);
  }

  private static DynamicTest map(
      String name, UnaryOperator<Map<String, String>> make, Feature<?>... features) {
    var generator =
        new TestStringMapGenerator() {
          @Override
          protected Map<String, String> create(Map.Entry<String, String>[] entries) {
            Map<String, String> map = new LinkedHashMap<>();
            for (Map.Entry<String, String> entry : entries) {
              map.put(entry.getKey(), entry.getValue());
            }
            return copy(make.apply(map));
          }
        };
    return run(name, MapTestSuiteBuilder.using(generator), features);
  }

  /** One test for a whole suite: reporting its hundreds of cases would cost more than they do. */
  private static DynamicTest run(
      String name, FeatureSpecificTestSuiteBuilder<?, ?> suite, Feature<?>... features) {
    return DynamicTest.dynamicTest(
        name,
        () -> {
          TestResult result = new TestResult();
          suite
              .named(name)
              .withFeatures(features)
              .withFeatures(CollectionSize.ANY)
              .createTestSuite()
              .run(result);
          assertThat(result.runCount()).isPositive();
          assertThat(Collections.list(result.errors())).isEmpty();
          assertThat(Collections.list(result.failures())).isEmpty();
        });
  }
}
