package dev.sheaf.spark.internal.source;

import dev.sheaf.sql.internal.scan.Projection;
import dev.sheaf.sql.internal.stored.StoredExpression;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.SerializableConfiguration;

/** What every task of a scan is sent. */
record Query(
    Broadcast<SerializableConfiguration> conf,
    SharedSchema schema,
    StructType columns,
    List<Predicate> filters)
    implements PartitionReaderFactory {

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition task) {
    return new RowReader(this, (Task) task);
  }

  @Override
  public boolean supportColumnarReads(InputPartition task) {
    return Stream.of(columns.fields()).allMatch(field -> column(field).type().isAtomic());
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
    return new BatchReader(this, (Task) task);
  }

  Projection newProjection(boolean batches) {
    Filters translation = new Filters(schema.row());
    List<Node> terms = new ArrayList<>(List.of(Node.Literal.TRUE));
    filters.forEach(each -> terms.add(Objects.requireNonNull(translation.of(each))));
    return new Projection(
        new StoredExpression(new Node.And(terms)).newSieve(),
        Stream.of(columns.fields()).map(this::column).toList(),
        batches);
  }

  /** For each column, what turns its values into Spark's. */
  List<UnaryOperator<Object>> converters() {
    return Stream.of(columns.fields())
        .map(field -> SparkValues.converter(column(field).type(), field.dataType(), field.name()))
        .toList();
  }

  private Column column(StructField field) {
    return Objects.requireNonNull(SparkTypes.column(schema.row(), List.of(field.name())));
  }
}
