package dev.sheaf.bench.shapes;

import dev.sheaf.cli.records.RecordSource;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** A kind of value that Spark moves in one piece. */
public enum LargeValue {
  /** A broadcast {@code HashMap} from words to numbers. */
  MAP(1_000_000),
  /** A broadcast {@code HashMap} from numbers to objects. */
  OBJECT_MAP(1_000_000),
  /** A broadcast Scala {@code Map} from words to numbers, as {@code collectAsMap} gives it. */
  SCALA_MAP(1_000_000),
  /** A broadcast of 500 MB of random doubles. */
  DOUBLES(62_500_000),
  /** A task's array of line items. */
  COLLECT(500_000),
  /** A task's array of pairs. */
  COLLECT_PAIRS(1_000_000);

  /** The usual number of elements. */
  public final int size;

  LargeValue(int size) {
    this.size = size;
  }

  /** Whether a task returns the value. Otherwise it is broadcast. */
  public boolean isResult() {
    return this == COLLECT || this == COLLECT_PAIRS;
  }

  /** Builds the value, and each object in it, anew at every call. */
  public Supplier<Object> source(int elements) {
    return switch (this) {
      case MAP ->
          () -> {
            Map<String, Long> map = new HashMap<>();
            SplittableRandom random = new SplittableRandom(1);
            for (int i = 0; i < elements; i++) {
              map.put(key(i, random), random.nextLong(1_000_000));
            }
            return map;
          };
      case OBJECT_MAP ->
          () -> {
            Map<Long, Object> map = new HashMap<>();
            SplittableRandom random = new SplittableRandom(1);
            for (int i = 0; i < elements; i++) {
              map.put(7L * i, AccountEvent.random(i, random));
            }
            return map;
          };
      case SCALA_MAP ->
          () -> {
            var map = new scala.collection.mutable.HashMap<String, Long>();
            SplittableRandom random = new SplittableRandom(1);
            for (int i = 0; i < elements; i++) {
              map.update(key(i, random), random.nextLong(1_000_000));
            }
            return map;
          };
      case DOUBLES -> {
        double[] array = new SplittableRandom(1).doubles(elements).toArray();
        yield () -> array;
      }
      case COLLECT, COLLECT_PAIRS -> {
        RecordShape shape = this == COLLECT ? RecordShape.LINEITEM : RecordShape.PAIRS;
        RecordSource records = shape.source(Math.min(elements, 100_000));
        yield () -> records.build(0, elements);
      }
    };
  }

  private static String key(int index, SplittableRandom random) {
    return Synthetic.words(random, 1, ' ') + index;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
