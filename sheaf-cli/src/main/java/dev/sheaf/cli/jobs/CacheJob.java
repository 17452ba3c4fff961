package dev.sheaf.cli.jobs;

import java.util.stream.IntStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.RDDBlockId;

/** Caches the records as bytes. Spark reads them back from there even for the first scan. */
final class CacheJob extends Job {
  CacheJob() {
    super("Serialized cache and three scans");
  }

  @Override
  Run prepare(JavaSparkContext spark, JobInput input) {
    return new Cache(input.rdd(spark).persist(StorageLevels.MEMORY_AND_DISK_SER), spark.env());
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
      return IntStream.range(0, output.getNumPartitions())
          .mapToObj(part -> new RDDBlockId(output.id(), part))
          .map(block -> env.blockManager().master().getLocationsAndStatus(block, "").get().status())
          .mapToLong(block -> Math.max(block.memSize(), block.diskSize()))
          .sum();
    }

    @Override
    public void close() {
      output.unpersist(true);
    }
  }
}
