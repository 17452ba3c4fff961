package dev.sheaf.bench.costs;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TempDirectory;
import dev.sheaf.spark.SheafSerializer;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** A whole small application, for a JVM of its own: a broadcast, a shuffle and a collect. */
public final class ColdJob {
  /** The argument that turns on the plug-in. Any other leaves Kryo. */
  public static final String SHEAF = "Sheaf";

  private static final int SALES = 1000;
  private static final int SHOPS = 10;

  /** Not a record, which Kryo refuses. */
  private static final class Sale implements Serializable {
    final int shop;
    final long units;

    Sale(int shop, long units) {
      this.shop = shop;
      this.units = units;
    }
  }

  private ColdJob() {}

  /** Prints the nanoseconds to a context that has run a first task, and then those of the job. */
  public static void main(String[] arguments) throws IOException {
    long start = System.nanoTime();
    Contender contender = arguments[0].equals(SHEAF) ? Contender.SHEAF : Contender.KRYO;
    try (TempDirectory scratch = new TempDirectory();
        JavaSparkContext spark = LocalSpark.start(contender, scratch.path())) {
      long started = System.nanoTime();
      long units = run(spark);
      long end = System.nanoTime();
      if (units != SALES) {
        throw new IllegalStateException(units + " of " + SALES + " units came back");
      }
      if ((spark.env().serializer() instanceof SheafSerializer) != arguments[0].equals(SHEAF)) {
        throw new IllegalStateException("The job ran under " + spark.env().serializer());
      }
      System.out.println((started - start) + " " + (end - started));
    }
  }

  private static long run(JavaSparkContext spark) {
    Map<Integer, String> names = new HashMap<>();
    List<Sale> sales = new ArrayList<>();
    for (int i = 0; i < SALES; i++) {
      names.put(i % SHOPS, "shop " + i % SHOPS);
      sales.add(new Sale(i % SHOPS, 1));
    }
    Broadcast<Map<Integer, String>> shops = spark.broadcast(names);
    return spark
        .parallelize(sales, 4)
        .mapToPair(sale -> new Tuple2<>(shops.value().get(sale.shop), sale))
        .reduceByKey((a, b) -> new Sale(a.shop, a.units + b.units))
        .collect()
        .stream()
        .mapToLong(total -> total._2().units)
        .sum();
  }
}
