package dev.sheaf.cli.cluster;

import dev.sheaf.cli.jobs.JobInput;
import java.util.Collections;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.BlockManagerMaster;
import org.apache.spark.storage.RDDBlockId;

/** Copies of a sample, cached as objects on the executors before any clock starts. */
final class CachedInput implements JobInput, AutoCloseable {
  private final JavaRDD<Object> rdd;
  private final int period;
  private final int records;

  CachedInput(JavaSparkContext spark, Broadcast<byte[]> sample, int size, int tasks, int copies) {
    period = size;
    rdd =
        spark
            .parallelize(Collections.nCopies(tasks * copies, 0), tasks)
            .flatMap(copy -> new SerializedSample(size, sample.value()).build().iterator())
            .persist(StorageLevels.MEMORY_ONLY);
    records = Math.toIntExact(rdd.count());
    checkCached();
  }

  /** Fails unless all records are still cached, since rebuilding lost ones would be timed. */
  void checkCached() {
    BlockManagerMaster blocks = rdd.context().env().blockManager().master();
    if (!IntStream.range(0, rdd.getNumPartitions())
        .allMatch(part -> blocks.contains(new RDDBlockId(rdd.id(), part)))) {
      throw new IllegalStateException(
          "the records do not stay in the executors' memory; lower --size, or add --conf "
              + (rdd.context().isLocal() ? "spark.driver.memory" : "spark.executor.memory")
              + "=SIZE");
    }
  }

  @Override
  public int records() {
    return records;
  }

  @Override
  public int period() {
    return period;
  }

  /** An RDD derived from the cached one, so that a job can give it another storage level. */
  @Override
  public JavaRDD<Object> rdd(JavaSparkContext spark) {
    return rdd.mapPartitions(part -> part);
  }

  @Override
  public void close() {
    rdd.unpersist(true);
  }
}
