package dev.sheaf.cli.jobs;

import java.util.List;
import org.apache.spark.sql.types.StructType;

/** The parts of {@code sheaf compare}, each with its contenders and jobs. */
public enum Suite {
  /** Serializers, on objects. */
  OBJECTS,
  /** Spark's codecs and Sheaf's shuffle, on the rows of a DataFrame. */
  ROWS,
  /** Cache serializers, on the same rows. */
  CACHE;

  /** Spark SQL's default. */
  private static final int PARTITIONS = 200;

  public List<Contender> contenders() {
    return switch (this) {
      case OBJECTS -> List.of(Contender.JAVA, Contender.KRYO, Contender.SHEAF);
      case ROWS -> List.of(Contender.LZ4, Contender.ZSTD, Contender.SHEAF);
      case CACHE -> List.of(Contender.SPARK, Contender.SHEAF);
    };
  }

  /** The jobs. Only rows need their schema. */
  public List<TimedJob> jobs(StructType schema) {
    return switch (this) {
      case OBJECTS -> List.of(TimedJob.shuffle(PARTITIONS), TimedJob.cache());
      case ROWS -> List.of(TimedJob.dataFrameShuffle(PARTITIONS, schema));
      case CACHE -> List.of(TimedJob.dataFrameCache(schema));
    };
  }
}
