package dev.sheaf.spark.internal.source;

import dev.sheaf.SheafException;
import dev.sheaf.spark.internal.Checked;
import dev.sheaf.spark.internal.ScalaLists;
import dev.sheaf.spark.internal.files.HadoopFile;
import dev.sheaf.store.internal.file.FileReader;
import dev.sheaf.store.internal.file.ObjectFileReader;
import dev.sheaf.store.internal.file.TableFileReader;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.runtime.AbstractFunction1;

/** What a task calls to read each of its splits, of table files and object files alike. */
final class SplitReader extends AbstractFunction1<PartitionedFile, Iterator<InternalRow>>
    implements Serializable {
  private static final long serialVersionUID = 1;

  private final Broadcast<SerializableConfiguration> conf;
  private final Query query;
  private final StructType partitions;
  private final boolean asBatches;

  /** The files of a task mostly have one outline, and a filter takes long to compile. */
  private transient @Nullable ObjectQuery lastObjectQuery;

  /** Returns Scala's type, so that verifying {@link SheafSource} does not load this one. */
  static Function1<PartitionedFile, Iterator<InternalRow>> of(
      SparkSession session,
      StructType table,
      StructType partitions,
      StructType columns,
      Seq<Filter> filters,
      scala.collection.immutable.Map<String, String> options,
      Configuration conf) {
    List<Filter> terms = ScalaLists.toList(filters);
    SQLConf settings = session.sessionState().conf();
    return new SplitReader(
        JavaSparkContext.fromSparkContext(session.sparkContext())
            .broadcast(new SerializableConfiguration(conf)),
        new Query(
            columns,
            terms,
            SparkTypes.hasWholeRecords(table),
            settings.caseSensitiveAnalysis(),
            settings.ansiEnabled()),
        partitions,
        Options.of(options).getBoolean(FileFormat.OPTION_RETURNING_BATCH(), false));
  }

  /** Spark's rows and arrays over vectors cannot give values of these two types. */
  static boolean givesBatches(StructType schema) {
    return !schema.existsRecursively(
        type -> type instanceof NullType || type instanceof CalendarIntervalType);
  }

  private SplitReader(
      Broadcast<SerializableConfiguration> conf,
      Query query,
      StructType partitions,
      boolean asBatches) {
    this.conf = conf;
    this.query = query;
    this.partitions = partitions;
    this.asBatches = asBatches;
  }

  @Override
  public Iterator<InternalRow> apply(PartitionedFile split) {
    try {
      FileReader file = HadoopFile.open(split.toPath(), conf.value().value());
      try {
        return read(file, split);
      } catch (RuntimeException e) {
        try (file) {
          throw e;
        }
      }
    } catch (IOException e) {
      throw Checked.sneak(e);
    }
  }

  @SuppressWarnings("unchecked") // Spark takes batches through this type.
  private Iterator<InternalRow> read(FileReader file, PartitionedFile split) {
    Batches batches = batchesOf(file, split);
    if (!asBatches && batches instanceof TableBatches table) {
      return new TableRows(table, partitions, split.partitionValues());
    }
    UnsafeProjection toRow = asBatches ? null : UnsafeProjection.create(types());
    Iterator<?> rows = new SplitIterator(batches, vectorsOf(split), toRow);
    return (Iterator<InternalRow>) rows;
  }

  private DataType[] types() {
    return Stream.concat(Stream.of(query.columns().fields()), Stream.of(partitions.fields()))
        .map(StructField::dataType)
        .toArray(DataType[]::new);
  }

  /** Room for the query's columns, and then the values that the file's folders give. */
  private ColumnVector[] vectorsOf(PartitionedFile split) {
    int stored = query.columns().size();
    ColumnVector[] vectors = new ColumnVector[stored + partitions.size()];
    for (int i = 0; i < partitions.size(); i++) {
      ConstantColumnVector value = new ConstantColumnVector(1, partitions.fields()[i].dataType());
      ColumnVectorUtils.populate(value, split.partitionValues(), i);
      vectors[stored + i] = value;
    }
    return vectors;
  }

  private Batches batchesOf(FileReader file, PartitionedFile split) {
    if (file.size() != split.fileSize()) { // The splits would cover only a part of it.
      throw new SheafException(
          split.toPath()
              + " has changed since it was loaded. Load it again, create the view again, or run REFRESH TABLE",
          null);
    }
    long end = split.start() + split.length();
    if (file instanceof TableFileReader table) {
      return new TableBatches(table, split.start(), end, query);
    }
    ObjectFileReader objects = (ObjectFileReader) file;
    if (lastObjectQuery == null || !lastObjectQuery.suits(objects)) {
      lastObjectQuery = new ObjectQuery(query, objects);
    }
    return new ObjectBatches(objects, split.start(), end, query.columns(), lastObjectQuery);
  }
}
