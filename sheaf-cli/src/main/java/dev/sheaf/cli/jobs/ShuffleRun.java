package dev.sheaf.cli.jobs;

import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.DiskBlockManager;
import org.apache.spark.storage.ShuffleDataBlockId;
import scala.jdk.javaapi.CollectionConverters;

/** One execution of a job whose output comes through a single shuffle. */
record ShuffleRun(JavaRDD<Object> output, SparkEnv env) implements Job.Run {
  @Override
  public Serializer serializer() {
    return shuffle().serializer();
  }

  @Override
  public int scans() {
    return 1;
  }

  @Override
  public long bytes() {
    int id = shuffle().shuffleId();
    DiskBlockManager disk = env.blockManager().diskBlockManager();
    return CollectionConverters.asJava(disk.getAllBlocks()).stream()
        .filter(block -> block instanceof ShuffleDataBlockId data && data.shuffleId() == id)
        .mapToLong(block -> disk.getFile(block).length())
        .sum();
  }

  @Override
  public void close() {
    output.rdd().cleanShuffleDependencies(true);
  }

  private ShuffleDependency<?, ?, ?> shuffle() {
    Dependency<?> step = output.rdd().dependencies().head();
    while (!(step instanceof ShuffleDependency<?, ?, ?>)) {
      step = step.rdd().dependencies().head();
    }
    return (ShuffleDependency<?, ?, ?>) step;
  }
}
