package dev.sheaf.cli.records;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;

/**
 * Rows in the binary form in which a DataFrame shuffles them.
 *
 * @param schema their columns
 * @param rows the rows
 */
public record RowTable(StructType schema, List<UnsafeRow> rows) {

  /** Puts rows through Spark's encoder. */
  public static RowTable encode(StructType schema, Stream<Row> rows) {
    ExpressionEncoder.Serializer<Row> encoder =
        ExpressionEncoder.apply(schema, true).createSerializer();
    return new RowTable(schema, rows.map(row -> ((UnsafeRow) encoder.apply(row)).copy()).toList());
  }

  /** The rows themselves: only their bytes reach a codec, so repeats need not be new objects. */
  public RecordSource source() {
    return new RecordSource(rows.size(), rows::get);
  }
}
