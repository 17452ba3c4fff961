package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertStreamSurvives;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import dev.sheaf.Sheaf;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Streams;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Within a record one object stays one and two stay two; records share nothing mutable. */
@SuppressWarnings({"JavaUtilDate", "JdkObsolete", "ArrayRecordComponent"})
class SharingTest {
  record Point(int x) {}

  record Nothing() {}

  private static Stream<Supplier<Object>> mutables() {
    return Stream.of(
        Object::new,
        () -> new Box(1),
        () -> new int[0],
        () -> new byte[] {1},
        () -> new String[] {"a"},
        ArrayList::new,
        HashMap::new,
        TreeSet::new,
        Vector::new,
        () -> EnumSet.noneOf(TimeUnit.class),
        () -> new Date(1),
        () -> new Timestamp(1),
        BitSet::new,
        StringBuilder::new,
        AtomicInteger::new,
        Properties::new,
        () -> new Random(1));
  }

  @TestFactory
  Stream<DynamicTest> oneStaysOneAndTwoStayTwo() {
    Stream<Supplier<Object>> immutables =
        Stream.of(
            () -> new Point(1),
            Nothing::new,
            () -> List.of(1),
            () -> ImmutableList.of(1, 2),
            () -> Collections.unmodifiableList(new ArrayList<>()));
    return Stream.concat(mutables(), immutables)
        .map(make -> dynamicTest(make.get().getClass().getTypeName(), () -> checkSharing(make)));
  }

  private static void checkSharing(Supplier<Object> make) {
    Object shared = make.get();
    assertCopies(
        new Object[] {shared, make.get(), new Box(shared)},
        copy -> assertThat(copy[0]).isSameAs(((Box) copy[2]).value).isNotSameAs(copy[1]));
  }

  @TestFactory
  Stream<DynamicTest> recordsShareNothingMutable() {
    return mutables()
        .map(Supplier::get)
        .map(value -> dynamicTest(value.getClass().getTypeName(), () -> checkApart(value)));
  }

  private static void checkApart(Object value) {
    Sheaf sheaf = Streams.trusting();
    Set<Object> distinct = Sets.newIdentityHashSet();
    distinct.addAll(Streams.read(sheaf, Streams.write(sheaf, Collections.nCopies(200, value))));
    assertThat(distinct.size()).isEqualTo(200);
  }

  /** Final types that invite a proof that two places cannot alias. */
  record Typed(
      Point a, Point b, Point[] points, int[] numbers, Cloneable any, Date from, Date to) {}

  @Test
  void typedFieldsAliasInSomeRecordsAndNotInOthers() {
    List<Typed> records = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      Point a = new Point(1);
      int[] numbers = {1};
      Date from = new Date(1);
      int bits = i < 200 ? 0 : i;
      records.add(
          new Typed(
              a,
              (bits & 1) == 0 ? new Point(1) : a,
              new Point[] {(bits & 2) == 0 ? new Point(1) : a},
              numbers,
              (bits & 4) == 0 ? numbers.clone() : numbers,
              from,
              (bits & 8) == 0 ? new Date(1) : from));
    }
    assertStreamSurvives(records);
  }

  record Line(List<Point> points) {}

  @Test
  void theOnlyPlaceOfAClassMayHoldOneObjectTwice() {
    Point point = new Point(1);
    assertSurvives(new Line(new ArrayList<>(List.of(point, new Point(1), point))));
  }

  @Test
  void sharingHoldsAtEveryCountOfObjects() {
    List<List<Box>> records = new ArrayList<>();
    for (int count = 1; count < 140; count++) {
      List<Box> boxes = new ArrayList<>(IntStream.range(0, count).mapToObj(Box::new).toList());
      boxes.addAll(List.copyOf(boxes));
      records.add(boxes);
    }
    assertStreamSurvives(records);
  }

  @Test
  void lookAlikesStayApartAndRepeatsTogetherInLargeRecords() {
    record Labelled(String label, Object value, float weight) {}
    List<List<Object>> records = new ArrayList<>();
    for (int count : new int[] {13, 14, 50, 3000, 70, 2}) {
      List<Object> objects = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        objects.add(new Point(i % 7));
        objects.add(new Labelled("n" + i / 2, i % 3 == 0 ? null : (long) i / 6, Float.NaN));
        objects.add(new int[0]);
      }
      objects.addAll(List.copyOf(objects));
      records.add(objects);
    }
    assertStreamSurvives(records);
    records.forEach(record -> assertSurvives(record));
  }

  static final class Visited implements Serializable {
    final int id;
    int visits;

    Visited(int id) {
      this.id = id;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      visits++;
    }
  }

  @Test
  void anObjectThatChangesWhileItsLargeRecordIsWrittenStaysOne() {
    List<Object> objects = new ArrayList<>(IntStream.range(0, 500).mapToObj(Visited::new).toList());
    objects.addAll(List.copyOf(objects));
    Sheaf sheaf = Sheaf.builder().register(Visited.class).build();

    List<?> back = sheaf.deserialize(sheaf.serialize(objects), List.class);

    IntStream.range(0, 500).forEach(i -> assertThat(back.get(500 + i)).isSameAs(back.get(i)));
  }

  @Test
  void sharingReachesIntoClosedJdkClasses() {
    List<String> shared = new ArrayList<>(List.of("a"));
    assertSurvives(
        List.of(
            new AtomicReference<>(shared),
            Optional.of(shared),
            new LinkedBlockingQueue<>(List.of(shared)),
            Collections.singletonMap("k", shared),
            shared));
  }

  @Test
  void aGraphOfDiamondsIsNotUnfolded() {
    Object diamond = "bottom";
    for (int i = 0; i < 120; i++) {
      diamond = new Object[] {diamond, diamond};
    }
    assertSurvives(diamond);
  }
}
