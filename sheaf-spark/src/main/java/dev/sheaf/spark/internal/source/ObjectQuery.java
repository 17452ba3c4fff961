package dev.sheaf.spark.internal.source;

import dev.sheaf.sql.internal.scan.Projection;
import dev.sheaf.sql.internal.stored.StoredExpression;
import dev.sheaf.sql.internal.stored.StoredSchema;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.StructField;

/** A query, compiled for the object files that have one outline. */
final class ObjectQuery {
  /**
   * One of the query's columns of which the files may have values.
   *
   * @param converter turns those into Spark's
   */
  record Found(int position, StructField field, UnaryOperator<Object> converter) {}

  private final ByteBuffer outline;
  private final List<Found> found = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private final StoredExpression filter;

  ObjectQuery(Query query, ObjectFileReader file) {
    outline = file.outlineBytes();
    Slot record = StoredSchema.of(List.of(file.outline()), query.ansi());
    StructField[] fields = query.columns().fields();
    for (int i = 0; i < fields.length; i++) {
      String name = fields[i].name();
      Slot slot = new ObjectColumns(query).column(record, fields[i]);
      if (slot.type() != SqlType.Scalar.VOID) {
        columns.add(new Column(List.of(name), slot));
        found.add(new Found(i, fields[i], SparkValues.converter(slot.type(), name)));
      }
    }
    List<Node> terms = new ArrayList<>(List.of(Node.Literal.TRUE));
    Filters translation = new Filters(columns);
    query.filters().stream().map(translation::of).filter(Objects::nonNull).forEach(terms::add);
    filter = new StoredExpression(new Node.And(terms));
  }

  boolean suits(ObjectFileReader file) {
    return file.outlineBytes().equals(outline);
  }

  /** The query's other columns are null in every row. */
  List<Found> found() {
    return found;
  }

  /** Reads the columns that were found, and whole frames at a time if all are single values. */
  Projection newProjection() {
    boolean single = columns.stream().allMatch(column -> column.type().isAtomic());
    return new Projection(filter.newScanFilter(), columns, single);
  }
}
