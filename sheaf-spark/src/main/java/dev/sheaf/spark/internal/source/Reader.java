package dev.sheaf.spark.internal.source;

import dev.sheaf.internal.ClassFreeReading;
import dev.sheaf.sql.internal.scan.Projection;
import dev.sheaf.sql.internal.stored.StoredExpression;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.store.DeserializationStream;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Reads one task's parts of files as Spark's rows. It loads none of the files' classes. */
final class Reader implements PartitionReader<InternalRow> {
  private final Configuration conf;
  private final Iterator<Part> parts;
  private final Projection projection;
  private final List<UnaryOperator<Object>> converters = new ArrayList<>();
  private final ClassFreeReading reading = new ClassFreeReading();
  private @Nullable DeserializationStream<Object> records;
  private @Nullable Object[] values = {};

  /** The blocks of a file that start in a range. */
  record Part(String path, long from, long to) implements Serializable {}

  record Task(List<Part> parts) implements InputPartition {}

  record Factory(
      Broadcast<SerializableConfiguration> conf,
      SharedSchema schema,
      StructType columns,
      List<Predicate> filters)
      implements PartitionReaderFactory {

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
      return new Reader(this, (Task) task);
    }
  }

  private Reader(Factory query, Task task) {
    conf = query.conf.value().value();
    parts = task.parts.iterator();
    Slot row = query.schema.row();
    List<Column> columns = new ArrayList<>();
    for (StructField field : query.columns.fields()) {
      Column column = Objects.requireNonNull(SparkTypes.column(row, List.of(field.name())));
      columns.add(column);
      converters.add(SparkValues.converter(column.type(), field.dataType(), field.name()));
    }
    List<Node> terms = new ArrayList<>(List.of(Node.Literal.TRUE));
    query.filters.forEach(each -> terms.add(Objects.requireNonNull(new Filters(row).of(each))));
    projection = new Projection(new StoredExpression(new Node.And(terms)).newSieve(), columns);
  }

  @Override
  public boolean next() throws IOException {
    while (records == null || !records.hasNext()) {
      if (!parts.hasNext()) {
        return false;
      }
      Part part = parts.next();
      ObjectFileReader file = HadoopFile.open(new Path(part.path), conf);
      records = file.read(file.blocks(part.from, part.to), Object.class, projection, reading::open);
    }
    values = projection.valuesOf(records.readObject());
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      values[i] = value == null ? null : converters.get(i).apply(value);
    }
    return true;
  }

  @Override
  public InternalRow get() {
    return new GenericInternalRow(values);
  }

  @Override
  public void close() {
    if (records != null) {
      records.close();
    }
  }
}
