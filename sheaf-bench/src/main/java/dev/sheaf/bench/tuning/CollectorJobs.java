package dev.sheaf.bench.tuning;

import static dev.sheaf.bench.tuning.TuningJob.parts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Jobs whose settings make them lose time to the collector. */
final class CollectorJobs {
  static final List<TuningJob> ALL =
      List.of(
          TuningJob.of(
                  "crowded", "a cache that crowds the old generation", CollectorJobs::queryCache)
              .under("Parallel")
              .with("spark.driver.memory", "1536m")
              .with("spark.memory.fraction", "0.95"),
          TuningJob.of("young", "a tiny young generation", CollectorJobs::countWords)
              .under("Parallel", "-Xmn12m"),
          TuningJob.of("humongous", "humongous records", CollectorJobs::filterImages));

  private record Order(String customer, String product, String note, long cents) {}

  private CollectorJobs() {}

  /** Orders cached as objects, and queried. */
  private static long queryCache(JavaSparkContext spark, double scale) {
    JavaRDD<Order> orders = parts(spark, 52).flatMap(part -> orders(part, 100_000)).cache();
    long sum = orders.count();
    for (int pass = 0; pass < 3 * scale; pass++) {
      int query = pass;
      sum +=
          orders
              .mapToPair(order -> new Tuple2<>(order.product.substring(0, 9) + query, order.cents))
              .reduceByKey(Long::sum, 4)
              .values()
              .reduce(Long::sum);
    }
    return sum;
  }

  private static long countWords(JavaSparkContext spark, double scale) {
    return parts(spark, (int) Math.ceil(24 * scale))
        .flatMap(part -> sentences(part, 120_000))
        .flatMap(line -> Arrays.asList(line.split(" ", -1)).iterator())
        .mapToPair(word -> new Tuple2<>(word, 1L))
        .reduceByKey(Long::sum, 4)
        .map(count -> count._1.length() * count._2)
        .reduce(Long::sum);
  }

  /** Images of a megabyte or so, each passed through two filters, beside a cached index. */
  private static long filterImages(JavaSparkContext spark, double scale) {
    JavaRDD<Order> index = parts(spark, 2).flatMap(part -> orders(part, 100_000)).cache();
    long sum = index.count();
    sum +=
        parts(spark, (int) Math.ceil(24 * scale))
            .flatMap(
                part -> IntStream.range(0, 1500).mapToObj(i -> image(part * 1500 + i)).iterator())
            .map(CollectorJobs::brighten)
            .map(image -> Arrays.copyOfRange(image, 1024, image.length))
            .map(image -> (long) image[image.length / 2])
            .reduce(Long::sum);
    return sum + index.count();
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

  static Iterator<String> sentences(int part, int count) {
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
