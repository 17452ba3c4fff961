package dev.sheaf.cli.jobs;

import dev.sheaf.spark.internal.plugin.CacheSetting;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.columnar.CachedRDDBuilder;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatchSerializer;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.types.StructType;

/** Caches a DataFrame, and reads all of its columns back. */
final class DataFrameCacheJob extends TimedJob {
  private final StructType schema;

  DataFrameCacheJob(StructType schema) {
    super("DataFrame cache and three scans");
    this.schema = schema;
  }

  @Override
  String serializer(JavaSparkContext spark) {
    return spark.getConf().get(CacheSetting.KEY, DefaultCachedBatchSerializer.class.getName());
  }

  @Override
  @SuppressWarnings("unchecked")
  Run prepare(JavaSparkContext spark, JobInput input) {
    Dataset<Row> table =
        SparkShims.dataFrame(DataFrameJob.newSession(), input.rdd(spark), schema).cache();
    InMemoryRelation cache = (InMemoryRelation) table.queryExecution().withCachedData();
    JavaRDD<?> rows = table.queryExecution().toRdd().toJavaRDD();
    return new Cache(table, cache.cacheBuilder(), (JavaRDD<Object>) rows);
  }

  private record Cache(Dataset<Row> table, CachedRDDBuilder builder, JavaRDD<Object> output)
      implements Run {
    @Override
    public Object serializer() {
      return builder.serializer();
    }

    @Override
    public int scans() {
      return 3;
    }

    @Override
    public long bytes() {
      return CacheJob.bytesOf(builder.cachedColumnBuffers());
    }

    @Override
    public void close() {
      table.unpersist(true);
    }
  }
}
