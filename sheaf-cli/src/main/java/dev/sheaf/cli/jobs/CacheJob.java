package dev.sheaf.cli.jobs;

import java.util.stream.IntStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.BlockManagerMaster;
import org.apache.spark.storage.RDDBlockId;

/** Caches the records as bytes. Spark reads them back from there even for the first scan. */
final class CacheJob extends TimedJob {
  CacheJob() {
    super("Serialized cache and three scans");
  }

  @Override
  Run prepare(JavaSparkContext spark, JobInput input) {
    return new Cache(input.rdd(spark).persist(StorageLevels.MEMORY_AND_DISK_SER), spark.env());
  }

  /** The size of an RDD's cached blocks. */
  static long bytesOf(RDD<?> rdd) {
    BlockManagerMaster blocks = rdd.context().env().blockManager().master();
    return IntStream.range(0, rdd.getNumPartitions())
        .mapToObj(part -> new RDDBlockId(rdd.id(), part))
        .map(block -> blocks.getLocationsAndStatus(block, "").get().status())
        .mapToLong(block -> Math.max(block.memSize(), block.diskSize()))
        .sum();
  }

  private record Cache(JavaRDD<Object> output, SparkEnv env) implements Run {
    @Override
    public Serializer serializer() {
      return env.serializerManager().getSerializer(output.classTag(), true);
    }

    @Override
    public int scans() {
      return 3;
    }

    @Override
    public long bytes() {
      return bytesOf(output.rdd());
    }

    @Override
    public void close() {
      output.unpersist(true);
    }
  }
}
