package dev.sheaf.spark.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.SheafSerializer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.collection.Iterator;

/** Finds the shuffles behind an RDD, since Spark gives some to Kryo whatever is set. */
public final class Shuffles {
  private Shuffles() {}

  /** The shuffles in the lineage, latest first. */
  public static List<ShuffleDependency<?, ?, ?>> behind(RDD<?> rdd) {
    List<ShuffleDependency<?, ?, ?>> found = new ArrayList<>();
    Iterator<Dependency<?>> dependencies = rdd.dependencies().iterator();
    while (dependencies.hasNext()) {
      Dependency<?> dependency = dependencies.next();
      if (dependency instanceof ShuffleDependency<?, ?, ?> shuffle) {
        found.add(shuffle);
      }
      found.addAll(behind(dependency.rdd()));
    }
    return found;
  }

  /** The data files of the latest shuffle behind the RDD, whichever executors wrote them. */
  public static List<Path> files(SparkApp spark, RDD<?> rdd) throws IOException {
    String name = "shuffle_" + behind(rdd).get(0).shuffleId() + "_\\d+_0\\.data";
    try (Stream<Path> files = Files.walk(Path.of(spark.conf().get("spark.local.dir")))) {
      return files.filter(file -> file.getFileName().toString().matches(name)).sorted().toList();
    }
  }

  public static void assertOnSheaf(RDD<?> rdd) {
    assertThat(behind(rdd).stream().map(ShuffleDependency::serializer))
        .as("serializers of the shuffles")
        .isNotEmpty()
        .hasOnlyElementsOfType(SheafSerializer.class);
  }

  /** Collects the pairs, having checked that Sheaf serves every shuffle behind them. */
  public static <K, V> List<Tuple2<K, V>> collectOnSheaf(JavaPairRDD<K, V> pairs) {
    assertOnSheaf(pairs.rdd());
    return pairs.collect();
  }
}
