package dev.sheaf.spark.internal.cache;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.spark.internal.ScalaLists;
import dev.sheaf.spark.internal.column.ColumnTypes;
import dev.sheaf.spark.internal.column.Conditions;
import dev.sheaf.spark.internal.column.SheafVector;
import dev.sheaf.store.internal.column.ColumnScan;
import dev.sheaf.store.internal.column.ColumnType;
import dev.sheaf.store.internal.column.RowCondition;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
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

/** The driver's side of {@code SheafCacheSerializer}: sets up the tasks that pack and scan. */
public final class DataFrameCache {
  private interface TaskFunction<A, B> extends Function1<Iterator<A>, Iterator<B>>, Serializable {}

  private interface BatchFilter
      extends Function2<Object, Iterator<CachedBatch>, Iterator<CachedBatch>>, Serializable {}

  private DataFrameCache() {}

  /** Spark 4.0 would turn every adaptive plan's rows into vectors, and cannot be told not to. */
  public static boolean takesVectors() {
    return !package$.MODULE$.SPARK_VERSION().startsWith("4.0.");
  }

  /** Gives vectors for the same schemas as Spark's serializer, so that plans stay as they are. */
  public static boolean givesVectors(StructType schema) {
    return new DefaultCachedBatchSerializer().supportsColumnarOutput(schema);
  }

  /** Packs rows or columnar batches. */
  public static <T> RDD<CachedBatch> write(RDD<T> input, Seq<Attribute> columns, SQLConf conf) {
    DataType[] types = typesOf(columns);
    int maxRows = Math.max(1, conf.columnBatchSize());
    return inEachTask(
        input, CachedBatch.class, items -> new CacheWriter(items, schemaOf(types), maxRows));
  }

  public static Function2<Object, Iterator<CachedBatch>, Iterator<CachedBatch>> filter(
      Seq<Expression> predicates, Seq<Attribute> cached) {
    RowCondition condition =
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
    DataType[] types = typesOf(selected);
    return inEachTask(
        input, ColumnarBatch.class, batches -> vectorsOf(batches, selection.newScan(), types));
  }

  private static Iterator<ColumnarBatch> vectorsOf(
      Iterator<CachedBatch> batches, ColumnScan scan, DataType[] types) {
    ColumnVector[] vectors = new ColumnVector[scan.columns().size()];
    Arrays.setAll(vectors, i -> new SheafVector(scan.columns().get(i), types[i]));
    return batches.map(batch -> new ColumnarBatch(vectors, FilteredBatch.of(batch).loadInto(scan)));
  }

  /** Spares each query the closure cleaner, which would serialize the work once more. */
  private static <A, B> RDD<B> inEachTask(RDD<A> input, Class<B> type, TaskFunction<A, B> work) {
    return input.mapPartitionsInternal(work, false, ClassTag$.MODULE$.apply(type));
  }

  /** Tasks get bare types: a schema is far slower to serialize, and each scan sends it again. */
  private static DataType[] typesOf(Seq<Attribute> columns) {
    return ScalaLists.toList(columns).stream().map(Attribute::dataType).toArray(DataType[]::new);
  }

  private static StructType schemaOf(DataType[] types) {
    return new StructType(
        Arrays.stream(types)
            .map(type -> DataTypes.createStructField("", type, true))
            .toArray(StructField[]::new));
  }

  /** The cached table's stored type, and the indexes of the columns that a scan asks for. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Selection(byte[] table, int[] indexes) implements Serializable {
    static Selection of(Seq<Attribute> cached, Seq<Attribute> selected) {
      ByteSink table = new ByteSink();
      ColumnTypes.flat(schemaOf(typesOf(cached))).write(table);
      Map<ExprId, Integer> indexes = new HashMap<>();
      int index = 0;
      for (Attribute column : ScalaLists.toList(cached)) {
        indexes.putIfAbsent(column.exprId(), index++);
      }
      return new Selection(
          table.toByteArray(),
          ScalaLists.toList(selected).stream()
              .mapToInt(column -> Objects.requireNonNull(indexes.get(column.exprId())))
              .toArray());
    }

    ColumnScan newScan() {
      return new ColumnScan(ColumnType.read(new ByteSource(table)), indexes);
    }
  }
}
