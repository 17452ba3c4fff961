package dev.sheaf.cli.jobs;

import java.util.Iterator;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.DiskBlockManager;
import org.apache.spark.storage.ShuffleDataBlockId;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** Shuffles each record under an integer key, its position in the task. */
final class ShuffleJob extends Job {
  private final int partitions;

  ShuffleJob(int partitions) {
    super("Shuffle into " + partitions + " partitions");
    this.partitions = partitions;
  }

  @Override
  Run prepare(JavaRDD<Object> input, int period, SparkEnv env) {
    JavaPairRDD<Integer, Object> shuffled =
        input
            .mapPartitionsToPair(Numbered::new)
            .partitionBy(new PositionPartitioner(partitions, period));
    return new Shuffle(
        shuffled.values(), (ShuffleDependency<?, ?, ?>) shuffled.rdd().dependencies().head(), env);
  }

  private record Shuffle(
      JavaRDD<Object> output, ShuffleDependency<?, ?, ?> dependency, SparkEnv env) implements Run {
    @Override
    public Serializer serializer() {
      return dependency.serializer();
    }

    @Override
    public int scans() {
      return 1;
    }

    @Override
    public long bytes() {
      DiskBlockManager disk = env.blockManager().diskBlockManager();
      return CollectionConverters.asJava(disk.getAllBlocks()).stream()
          .filter(
              b ->
                  b instanceof ShuffleDataBlockId data
                      && data.shuffleId() == dependency.shuffleId())
          .mapToLong(block -> disk.getFile(block).length())
          .sum();
    }

    @Override
    public void close() {
      output.rdd().cleanShuffleDependencies(true);
    }
  }

  private static final class Numbered implements Iterator<Tuple2<Integer, Object>> {
    private final Iterator<Object> records;
    private int position;

    Numbered(Iterator<Object> records) {
      this.records = records;
    }

    @Override
    public boolean hasNext() {
      return records.hasNext();
    }

    @Override
    public Tuple2<Integer, Object> next() {
      return new Tuple2<>(position++, records.next());
    }
  }
}
