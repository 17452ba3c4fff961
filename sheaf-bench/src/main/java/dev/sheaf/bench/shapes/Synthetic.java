package dev.sheaf.bench.shapes;

import static dev.sheaf.cli.records.RecordSource.fresh;

import dev.sheaf.cli.records.RecordSource;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.GenericRow;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Seeded random values, and the shapes that need no class of their own. */
final class Synthetic {
  private static final List<String> WORDS =
      IntStream.range(0, 50_000).mapToObj(Synthetic::inventWord).toList();
  private static final List<String> CHANNELS = List.of("store", "web", "catalogue", "phone");

  private Synthetic() {}

  /** Builds the record at an index from numbers that depend on the index alone. */
  interface Generator {
    Object generate(int index, SplittableRandom random);
  }

  static RecordSource source(int count, Generator generator) {
    return new RecordSource(count, i -> generator.generate(i, new SplittableRandom(i).split()));
  }

  static Object wordCount(int index, SplittableRandom random) {
    return new Tuple2<>(fresh(word(random)), 1L + skewed(random, 1000));
  }

  static Object vector(int index, SplittableRandom random) {
    double[] vector = new double[32];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = random.nextDouble();
    }
    return vector;
  }

  /** A row of a sales fact table, as Spark hands it to an RDD: boxes, and some nulls. */
  static Object saleRow(int index, SplittableRandom random) {
    @Nullable Object[] values = {
      5_000_000_000L + index,
      LocalDate.ofEpochDay(19_000 + random.nextInt(730)),
      random.nextInt(400),
      random.nextInt(10) == 0 ? null : random.nextLong(2_000_000),
      skewed(random, 200_000),
      1 + skewed(random, 100),
      random.nextInt(50_000) / 100.0,
      random.nextInt(4) == 0 ? random.nextInt(5, 50) / 100.0 : null,
      random.nextInt(20) == 0,
      pick(random, CHANNELS)
    };
    return new GenericRow(values);
  }

  /** A number below {@code bound} whose chance falls with its size, as in Zipf's law. */
  static int skewed(SplittableRandom random, int bound) {
    return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
  }

  static String pick(SplittableRandom random, List<String> choices) {
    return fresh(choices.get(skewed(random, choices.size())));
  }

  static String words(SplittableRandom random, int count, char separator) {
    StringBuilder text = new StringBuilder(word(random));
    for (int i = 1; i < count; i++) {
      text.append(separator).append(word(random));
    }
    return text.toString();
  }

  private static String word(SplittableRandom random) {
    return WORDS.get(skewed(random, WORDS.size()));
  }

  private static String inventWord(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    char[] letters = new char[random.nextInt(3, 11)];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = (char) random.nextInt('a', 'z' + 1);
    }
    return new String(letters);
  }
}
