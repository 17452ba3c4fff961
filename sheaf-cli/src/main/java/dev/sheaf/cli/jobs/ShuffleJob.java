package dev.sheaf.cli.jobs;

import java.util.Iterator;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Shuffles each record under an integer key, its position in the task. */
final class ShuffleJob extends TimedJob {
  private final int partitions;

  ShuffleJob(int partitions) {
    super("Shuffle into " + partitions + " partitions");
    this.partitions = partitions;
  }

  @Override
  Run prepare(JavaSparkContext spark, JobInput input) {
    return new ShuffleRun(
        input
            .rdd(spark)
            .mapPartitionsToPair(Numbered::new)
            .partitionBy(new PositionPartitioner(partitions, input.period()))
            .values());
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
