package dev.sheaf.spark.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.SheafEncoders;
import dev.sheaf.spark.support.SparkApp;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import scala.Option;
import scala.Tuple2;

public class SheafEncodersIT {
  @RegisterExtension static final SparkApp SPARK = SparkApp.withoutSheaf();

  private static final Encoder<Trip> TRIPS = SheafEncoders.of(Trip.class);

  public record Stop(String name, List<DayOfWeek> days) {}

  public record Trip(UUID id, Stop from, Stop to, Map<String, Stop> via, Set<Stop> seen) {}

  /** Has no {@code equals}, so that it matters which nodes are the same. */
  public static final class Node implements Serializable {
    final Set<Node> neighbours = new HashSet<>();
    Node favourite;
  }

  private static Stop stop(String name) {
    return new Stop(
        name.repeat(name.equals("Aa") ? 600 : 1), new ArrayList<>(List.of(DayOfWeek.MONDAY)));
  }

  /** One of three trips. Those of a kind are equal, but differ in sharing, capacity and order. */
  private static Trip trip(long number) {
    boolean odd = number % 2 == 1;
    List<String> names = new ArrayList<>(List.of("Aa", "BB", "x", "q", "zebra"));
    if (odd) {
      Collections.reverse(names);
    }
    Stop home = stop("Aa");
    Trip trip =
        new Trip(
            new UUID(0, number % 3),
            home,
            odd ? home : stop("Aa"),
            new HashMap<>(odd ? 2 : 256),
            new HashSet<>(odd ? 2 : 256));
    for (String name : names) {
      trip.via.put(name, odd ? home : stop("Aa"));
      trip.seen.add(stop(name));
    }
    return trip;
  }

  private static Dataset<Trip> trips() {
    return SPARK.sql().range(0, 60, 1, 2).map((MapFunction<Long, Trip>) n -> trip(n), TRIPS);
  }

  @Test
  void equalObjectsAreGroupedAndJoined() {
    Dataset<Trip> distinct = trips().distinct();

    assertThat(distinct.collectAsList()).containsExactlyInAnyOrder(trip(0), trip(1), trip(2));
    assertThat(trips().join(distinct, "value").count()).isEqualTo(60);
    assertThat(trips().groupByKey((MapFunction<Trip, Trip>) t -> t, TRIPS).count().collectAsList())
        .map(pair -> new Tuple2<>(pair._1().id().getLeastSignificantBits(), pair._2()))
        .containsExactlyInAnyOrder(
            new Tuple2<>(0L, 20L), new Tuple2<>(1L, 20L), new Tuple2<>(2L, 20L));
  }

  /** Keys of each kind that is ordered in its own way, some of which hold tables themselves. */
  @Test
  void theOrderWithinATableDoesNotShow() {
    List<IntFunction<Object>> kinds =
        List.of(
            i -> "key" + i,
            i -> i << 16,
            i -> DayOfWeek.of(1 + i % 7),
            i -> i == 0 ? null : i % 2 == 0 ? (Object) (long) i : "" + i,
            i -> table(List.of(i << 16, -i << 16, 1 << 30), i % 2 == 0));
    List<Object> tables = new ArrayList<>();
    for (IntFunction<Object> kind : kinds) {
      for (int size : new int[] {2, 7, 40}) {
        List<Object> keys = IntStream.range(0, size).mapToObj(kind).toList();
        for (boolean reversed : new boolean[] {false, true}) {
          tables.add(table(keys, reversed));
          tables.add(new HashSet<>(table(keys, reversed).keySet()));
        }
      }
    }

    Dataset<Object> all = SPARK.sql().createDataset(tables, SheafEncoders.of(Object.class));

    assertThat(all.distinct().collectAsList())
        .containsExactlyInAnyOrderElementsOf(new HashSet<>(tables));
  }

  private static Map<Object, Object> table(List<?> keys, boolean reversed) {
    Map<Object, Object> table = new HashMap<>(reversed ? 2 : 1024);
    for (int i = 0; i < keys.size(); i++) {
      Object key = keys.get(reversed ? keys.size() - 1 - i : i);
      table.put(key, key instanceof Map<?, ?> map ? map.size() : String.valueOf(key));
    }
    return table;
  }

  @Test
  void nullsSubclassesAndTuplesComeBack() {
    List<Object> objects = Arrays.asList(trip(1), null, Option.apply("Scala"), 7);
    Encoder<Object> any = SheafEncoders.of(Object.class);

    Dataset<Tuple2<Object, String>> pairs =
        SPARK
            .sql()
            .createDataset(objects, any)
            .map(
                (MapFunction<Object, Tuple2<Object, String>>) o -> new Tuple2<>(o, "x"),
                Encoders.tuple(any, Encoders.STRING()));

    assertThat(pairs.collectAsList()).map(Tuple2::_1).isEqualTo(objects);
    assertThat(trips().schema().toDDL()).isEqualTo("value BINARY");
  }

  @Test
  void objectsWithoutEqualsKeepTheirSharingAndCycles() {
    Node node = new Node();
    node.favourite = new Node();
    node.neighbours.addAll(List.of(node, node.favourite));

    Node read = SPARK.sql().createDataset(List.of(node), SheafEncoders.of(Node.class)).head();

    assertThat(read.neighbours).containsExactlyInAnyOrder(read, read.favourite);
  }

  @Test
  void faultsNameTheirCause() {
    assertThatThrownBy(() -> SheafEncoders.of(RandomTable.class))
        .hasMessageContainingAll("public class", "RandomTable");
    assertThatThrownBy(
            () ->
                SPARK
                    .sql()
                    .createDataset(List.of(new Thread()), SheafEncoders.of(Thread.class))
                    .count())
        .hasStackTraceContaining("java.lang.Thread is a live resource");
  }
}
