package dev.sheaf.bench.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** A Spark job with the settings that make it suffer. Its {@link #main} runs one. */
public enum BadJob {
  /** Orders cached as objects, in as much of the heap as Spark can be given, and queried. */
  CACHE(
      "a cache that crowds the old generation",
      "Parallel",
      "",
      Map.of("spark.driver.memory", "1536m", "spark.memory.fraction", "0.95")) {
    @Override
    long run(JavaSparkContext spark, double scale) {
      JavaRDD<Order> orders = parts(spark, 52).flatMap(part -> orders(part, 100_000)).cache();
      long sum = orders.count();
      for (int pass = 0; pass < 3 * scale; pass++) {
        int query = pass;
        sum +=
            orders
                .mapToPair(
                    order -> new Tuple2<>(order.product.substring(0, 9) + query, order.cents))
                .reduceByKey(Long::sum, 4)
                .values()
                .reduce(Long::sum);
      }
      return sum;
    }
  },

  /** A word count. */
  YOUNG("a tiny young generation", "Parallel", "-Xmn12m", Map.of()) {
    @Override
    long run(JavaSparkContext spark, double scale) {
      return parts(spark, (int) Math.ceil(24 * scale))
          .flatMap(part -> sentences(part, 120_000))
          .flatMap(line -> Arrays.asList(line.split(" ", -1)).iterator())
          .mapToPair(word -> new Tuple2<>(word, 1L))
          .reduceByKey(Long::sum, 4)
          .map(count -> count._1.length() * count._2)
          .reduce(Long::sum);
    }
  },

  /** Images of a megabyte or so, each passed through two filters, beside a cached index. */
  HUMONGOUS("humongous records", "G1", "", Map.of()) {
    @Override
    long run(JavaSparkContext spark, double scale) {
      JavaRDD<Order> index = parts(spark, 2).flatMap(part -> orders(part, 100_000)).cache();
      long sum = index.count();
      sum +=
          parts(spark, (int) Math.ceil(24 * scale))
              .flatMap(
                  part -> IntStream.range(0, 1500).mapToObj(i -> image(part * 1500 + i)).iterator())
              .map(BadJob::brighten)
              .map(image -> Arrays.copyOfRange(image, 1024, image.length))
              .map(image -> (long) image[image.length / 2])
              .reduce(Long::sum);
      return sum + index.count();
    }
  };

  private record Order(String customer, String product, String note, long cents) {}

  public final String title;
  private final String collector;
  private final String flags;

  @SuppressWarnings("ImmutableEnumChecker") // Each is from Map.of.
  private final Map<String, String> settings;

  BadJob(String title, String collector, String flags, Map<String, String> settings) {
    this.title = title;
    this.collector = collector;
    this.flags = flags;
    this.settings = settings;
  }

  /** Returns a figure that depends on all of the job's output. */
  abstract long run(JavaSparkContext spark, double scale);

  public String collector() {
    return collector;
  }

  String flags() {
    return flags;
  }

  Map<String, String> settings() {
    return settings;
  }

  /** Takes the job and its scale, and its settings as system properties. Prints its result. */
  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
      System.out.println(valueOf(args[0]).run(spark, Double.parseDouble(args[1])));
    }
  }

  private static JavaRDD<Integer> parts(JavaSparkContext spark, int count) {
    return spark.parallelize(IntStream.range(0, count).boxed().toList(), count);
  }

  private static Iterator<Order> orders(int part, int count) {
    SplittableRandom random = new SplittableRandom(part);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new Order(
                    "customer-" + random.nextInt(1_000_000),
                    "product-" + random.nextInt(50_000),
                    "ordered as line " + i,
                    random.nextInt(100_000)))
        .iterator();
  }

  private static Iterator<String> sentences(int part, int count) {
    SplittableRandom random = new SplittableRandom(part);
    return IntStream.range(0, count)
        .mapToObj(
            i -> {
              List<String> words = new ArrayList<>();
              for (int word = 0; word < 12; word++) { // Low numbers are common, as some words are.
                words.add("w" + random.nextInt(1 + random.nextInt(1 + random.nextInt(50_000))));
              }
              return String.join(" ", words);
            })
        .iterator();
  }

  private static byte[] image(int number) {
    byte[] pixels = new byte[600_000 + number % 7 * 100_000];
    Arrays.fill(pixels, (byte) number);
    return pixels;
  }

  private static byte[] brighten(byte[] image) {
    byte[] brighter = new byte[image.length];
    for (int i = 0; i < image.length; i++) {
      brighter[i] = (byte) (image[i] + 8);
    }
    return brighter;
  }
}
