package dev.sheaf.spark;

import dev.sheaf.spark.internal.JavaVersion;
import dev.sheaf.spark.internal.cache.DataFrameCache;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.columnar.CachedBatchSerializer;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.storage.StorageLevel;
import scala.Function2;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/**
 * Sheaf as the format of {@code df.cache()}: {@code
 * spark.sql.cache.serializer=dev.sheaf.spark.SheafCacheSerializer}. {@link SheafPlugin} sets that.
 *
 * <p>Spark calls the methods that take an immutable {@code Seq} under Scala 2.13, and their twins
 * under 2.12.
 */
public final class SheafCacheSerializer implements CachedBatchSerializer {
  private static final long serialVersionUID = 1;

  /** Called by Spark. */
  public SheafCacheSerializer() {
    JavaVersion.require();
  }

  @Override
  public boolean supportsColumnarInput(Seq<Attribute> schema) {
    return DataFrameCache.takesVectors();
  }

  /** For Scala 2.12. */
  public boolean supportsColumnarInput(scala.collection.Seq<Attribute> schema) {
    return DataFrameCache.takesVectors();
  }

  /**
   * Returns the plan unchanged. Spark's default would make an adaptive plan convert rows to
   * vectors.
   */
  @Override
  public SparkPlan convertToColumnarPlanIfPossible(SparkPlan plan) {
    return plan instanceof AdaptiveSparkPlanExec
        ? plan
        : CachedBatchSerializer.super.convertToColumnarPlanIfPossible(plan);
  }

  @Override
  public RDD<CachedBatch> convertInternalRowToCachedBatch(
      RDD<InternalRow> input, Seq<Attribute> schema, StorageLevel level, SQLConf conf) {
    return DataFrameCache.write(input, schema, conf);
  }

  /** For Scala 2.12. */
  public RDD<CachedBatch> convertInternalRowToCachedBatch(
      RDD<InternalRow> input,
      scala.collection.Seq<Attribute> schema,
      StorageLevel level,
      SQLConf conf) {
    return DataFrameCache.write(input, schema, conf);
  }

  @Override
  public RDD<CachedBatch> convertColumnarBatchToCachedBatch(
      RDD<ColumnarBatch> input, Seq<Attribute> schema, StorageLevel level, SQLConf conf) {
    return DataFrameCache.write(input, schema, conf);
  }

  /** For Scala 2.12. */
  public RDD<CachedBatch> convertColumnarBatchToCachedBatch(
      RDD<ColumnarBatch> input,
      scala.collection.Seq<Attribute> schema,
      StorageLevel level,
      SQLConf conf) {
    return DataFrameCache.write(input, schema, conf);
  }

  @Override
  public Function2<Object, Iterator<CachedBatch>, Iterator<CachedBatch>> buildFilter(
      Seq<Expression> predicates, Seq<Attribute> cached) {
    return DataFrameCache.filter(predicates, cached);
  }

  /** For Scala 2.12. */
  public Function2<Object, Iterator<CachedBatch>, Iterator<CachedBatch>> buildFilter(
      scala.collection.Seq<Expression> predicates, scala.collection.Seq<Attribute> cached) {
    return DataFrameCache.filter(predicates, cached);
  }

  @Override
  public boolean supportsColumnarOutput(StructType schema) {
    return DataFrameCache.givesVectors(schema);
  }

  @Override
  public RDD<ColumnarBatch> convertCachedBatchToColumnarBatch(
      RDD<CachedBatch> input, Seq<Attribute> cached, Seq<Attribute> selected, SQLConf conf) {
    return DataFrameCache.readVectors(input, cached, selected);
  }

  /** For Scala 2.12. */
  public RDD<ColumnarBatch> convertCachedBatchToColumnarBatch(
      RDD<CachedBatch> input,
      scala.collection.Seq<Attribute> cached,
      scala.collection.Seq<Attribute> selected,
      SQLConf conf) {
    return DataFrameCache.readVectors(input, cached, selected);
  }

  @Override
  public RDD<InternalRow> convertCachedBatchToInternalRow(
      RDD<CachedBatch> input, Seq<Attribute> cached, Seq<Attribute> selected, SQLConf conf) {
    return DataFrameCache.readRows(input, cached, selected);
  }

  /** For Scala 2.12. */
  public RDD<InternalRow> convertCachedBatchToInternalRow(
      RDD<CachedBatch> input,
      scala.collection.Seq<Attribute> cached,
      scala.collection.Seq<Attribute> selected,
      SQLConf conf) {
    return DataFrameCache.readRows(input, cached, selected);
  }
}
