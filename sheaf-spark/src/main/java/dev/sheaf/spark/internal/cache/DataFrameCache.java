package dev.sheaf.spark.internal.cache;

import dev.sheaf.spark.internal.ScalaLists;
import dev.sheaf.spark.internal.column.ColumnTypes;
import dev.sheaf.spark.internal.column.Conditions;
import dev.sheaf.spark.internal.column.SheafVector;
import dev.sheaf.store.internal.column.ColumnScan;
import dev.sheaf.store.internal.column.Condition;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.package$;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.columnar.CachedBatch;
import org.apache.spark.sql.execution.columnar.DefaultCachedBatchSerializer;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Function1;
import scala.Function2;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.reflect.ClassTag$;

/** What {@code SheafCacheSerializer} does on the driver: it sets up the work of the tasks. */
public final class DataFrameCache {
  private interface TaskFunction<A, B> extends Function1<Iterator<A>, Iterator<B>>, Serializable {}

  private interface BatchFilter
      extends Function2<Object, Iterator<CachedBatch>, Iterator<CachedBatch>>, Serializable {}

  private DataFrameCache() {}

  /** Spark 4.0 would turn every adaptive plan's rows into vectors, and cannot be told not to. */
  public static boolean takesVectors() {
    return !package$.MODULE$.SPARK_VERSION().startsWith("4.0.");
  }

  /** Says so just where Spark's own serializer does, so that plans stay as they are. */
  public static boolean givesVectors(StructType schema) {
    return new DefaultCachedBatchSerializer().supportsColumnarOutput(schema);
  }

  /** Packs rows or columnar batches. */
  public static <T> RDD<CachedBatch> write(RDD<T> input, Seq<Attribute> columns, SQLConf conf) {
    StructType schema = schemaOf(columns);
    int maxRows = Math.max(1, conf.columnBatchSize());
    return inEachTask(input, CachedBatch.class, items -> new CacheWriter(items, schema, maxRows));
  }

  public static Function2<Object, Iterator<CachedBatch>, Iterator<CachedBatch>> filter(
      Seq<Expression> predicates, Seq<Attribute> cached) {
    Condition condition =
        Conditions.ofExpressions(ScalaLists.toList(predicates), ScalaLists.toList(cached));
    BatchFilter filter =
        (partition, batches) ->
            batches
                .map(batch -> new FilteredBatch(FilteredBatch.of(batch).stored(), condition))
                .filter(FilteredBatch::mayMatch)
                .map(batch -> batch);
    return filter;
  }

  public static RDD<InternalRow> readRows(
      RDD<CachedBatch> input, Seq<Attribute> cached, Seq<Attribute> selected) {
    Selection selection = Selection.of(cached, selected);
    return inEachTask(
        input, InternalRow.class, batches -> new CachedRows(batches, selection.newScan()));
  }

  public static RDD<ColumnarBatch> readVectors(
      RDD<CachedBatch> input, Seq<Attribute> cached, Seq<Attribute> selected) {
    Selection selection = Selection.of(cached, selected);
    return inEachTask(input, ColumnarBatch.class, batches -> vectorsOf(batches, selection));
  }

  private static Iterator<ColumnarBatch> vectorsOf(
      Iterator<CachedBatch> batches, Selection selection) {
    ColumnScan scan = selection.newScan();
    ColumnVector[] vectors = new ColumnVector[scan.columns().size()];
    Arrays.setAll(vectors, i -> new SheafVector(scan.columns().get(i), selection.typeOf(i)));
    return batches.map(batch -> new ColumnarBatch(vectors, FilteredBatch.of(batch).loadInto(scan)));
  }

  private static <A, B> RDD<B> inEachTask(RDD<A> input, Class<B> type, TaskFunction<A, B> work) {
    return input.mapPartitions(work, false, ClassTag$.MODULE$.apply(type));
  }

  private static StructType schemaOf(Seq<Attribute> columns) {
    return new StructType(
        ScalaLists.toList(columns).stream()
            .map(each -> DataTypes.createStructField(each.name(), each.dataType(), true))
            .toArray(StructField[]::new));
  }

  /** The columns that a scan asks for, by their indexes in the cached schema. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Selection(StructType schema, int[] indexes) implements Serializable {
    static Selection of(Seq<Attribute> cached, Seq<Attribute> selected) {
      List<ExprId> ids = ScalaLists.toList(cached).stream().map(Attribute::exprId).toList();
      return new Selection(
          schemaOf(cached),
          ScalaLists.toList(selected).stream()
              .mapToInt(column -> ids.indexOf(column.exprId()))
              .toArray());
    }

    ColumnScan newScan() {
      return new ColumnScan(ColumnTypes.of(schema), indexes);
    }

    DataType typeOf(int selected) {
      return schema.fields()[indexes[selected]].dataType();
    }
  }
}
