package dev.sheaf.fidelity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sheaf.CustomCodec;
import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * A large record finds its objects by their content. They must stay one each when the application's
 * code changes that content between two meetings.
 */
class ChangingObjectsTest {
  private static final Sheaf SHEAF =
      Sheaf.builder()
          .allow("**")
          .codec(CustomCodec.of(Coded.class, String.class, Coded::encode, text -> new Coded(null)))
          .build();

  static final class Counter implements Serializable {
    long count;
  }

  /** Changes nothing once it has been read. */
  abstract static class Meddler implements Serializable {
    transient Runnable change;

    final void meddle() {
      if (change != null) {
        change.run();
      }
    }

    final Meddler doing(Runnable change) {
      this.change = change;
      return this;
    }
  }

  static final class Hooked extends Meddler {
    private void writeObject(ObjectOutputStream out) throws IOException {
      meddle();
      out.defaultWriteObject();
    }
  }

  static final class Replaced extends Meddler {
    private Object writeReplace() {
      meddle();
      return "replaced";
    }
  }

  static final class Key extends Meddler {
    @Override
    public int hashCode() {
      meddle();
      return 0;
    }

    @Override
    public boolean equals(Object other) {
      return this == other;
    }
  }

  static final class Order extends Meddler implements Comparator<String> {
    @Override
    public int compare(String first, String second) {
      meddle();
      return first.compareTo(second);
    }
  }

  private static Set<String> rangeThatRuns(Runnable change) {
    Order order = new Order();
    TreeSet<String> set = new TreeSet<>(order);
    Collections.addAll(set, "a", "b");
    order.doing(change);
    return set.headSet("b");
  }

  static final class Cached {
    final int id;
    int hash;

    Cached(int id) {
      this.id = id;
    }
  }

  /** The stream stands in for another thread, which may fill a cache at any time. */
  @Test
  void anObjectWhoseCacheIsFilledMeanwhileStaysOne() {
    List<Cached> objects = IntStream.range(0, 20_000).mapToObj(Cached::new).toList();

    byte[] bytes =
        writeWhile(objects, objects, () -> objects.forEach(each -> each.hash = ~each.id));

    assertThat(isTwice(SHEAF.deserialize(bytes, List.class))).isTrue();
  }

  @Test
  void anyOtherChangeIsRefusedIfItHidesSharing() {
    List<Counter> counters = Stream.generate(Counter::new).limit(20_000).toList();
    Random random = new Random(1);
    Runnable change = () -> counters.forEach(each -> each.count = random.nextLong());
    change.run();

    for (Object last : List.of("quiet", new Hooked())) {
      List<Object> again = Stream.concat(counters.stream(), Stream.of(last)).toList();
      assertThatThrownBy(() -> writeWhile(counters, again, change))
          .isInstanceOf(SheafException.class)
          .hasMessageContaining("Counter that it holds in several places was changed");
    }
    List<?> unshared = SHEAF.deserialize(writeWhile(counters, List.of(), change), List.class);
    assertThat(unshared).hasSize(counters.size() + 1);
  }

  /** Writes one list of both, and runs the change whenever a frame leaves. */
  private static byte[] writeWhile(List<?> first, List<?> second, Runnable change) {
    List<Object> record = new ArrayList<>(first);
    record.add("between");
    record.addAll(second);
    var out =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            change.run();
            super.write(bytes, offset, length);
          }
        };
    try (RecordWriter<Object> writer = SHEAF.writer(out)) {
      writer.write(record);
    }
    return out.toByteArray();
  }

  record Coded(Runnable change) {
    String encode() {
      change.run();
      return "coded";
    }
  }

  private static List<Object> viewThatRuns(Runnable change) {
    List<Object> list =
        new AbstractList<>() {
          @Override
          public Object get(int index) {
            change.run();
            return "seen";
          }

          @Override
          public int size() {
            return 2;
          }
        };
    return list.subList(0, 1);
  }

  @TestFactory
  Stream<DynamicTest> anObjectThatChangesBetweenTwoMeetingsStaysOne() {
    Map<String, Function<Runnable, Object>> meddlers =
        Map.of(
            "writeObject",
            change -> new Hooked().doing(change),
            "writeReplace",
            change -> new Replaced().doing(change),
            "behind a wrapper",
            change -> Collections.singleton(new Hooked().doing(change)),
            "hashCode",
            change -> new LinkedHashMap<>(Map.of(new Key().doing(change), 1)),
            "custom codec",
            Coded::new,
            "range of a sorted set",
            ChangingObjectsTest::rangeThatRuns,
            "view",
            ChangingObjectsTest::viewThatRuns);
    return meddlers.entrySet().stream()
        .map(each -> dynamicTest(each.getKey(), () -> check(each.getValue())));
  }

  /** Each kind of frame has its first meddler, and a later one. The largest records span frames. */
  private static void check(Function<Runnable, Object> meddler) {
    for (int flushEvery : new int[] {1, Integer.MAX_VALUE}) {
      List<List<Object>> records = new ArrayList<>();
      for (int count : new int[] {25, 25, 300, 300, 20_000, 25, 20_000, 300}) {
        records.add(twice(count, change -> "quiet"));
        records.add(twice(count, meddler));
      }

      List<Object> back = Streams.read(SHEAF, Streams.write(SHEAF, records, flushEvery));

      assertThat(back).hasSameSizeAs(records).allMatch(record -> isTwice((List<?>) record));
    }
  }

  /** Some objects, then what changes them all, then the same objects again. */
  private static List<Object> twice(int count, Function<Runnable, Object> meddler) {
    List<Counter> counters = Stream.generate(Counter::new).limit(count).toList();
    List<long[]> arrays = Stream.generate(() -> new long[1]).limit(count).toList();
    Runnable change =
        () -> {
          for (int i = 0; i < count; i++) {
            arrays.get(i)[0] = counters.get(i).count += i + 1;
          }
        };
    change.run();
    List<Object> objects = new ArrayList<>(counters);
    objects.addAll(arrays);
    List<Object> record = new ArrayList<>(objects);
    record.add(meddler.apply(change));
    record.addAll(objects);
    return record;
  }

  private static boolean isTwice(List<?> record) {
    int half = record.size() / 2;
    for (int i = 0; i < half; i++) {
      if (record.get(i) != record.get(half + 1 + i)) {
        return false;
      }
    }
    return true;
  }
}
