package dev.sheaf.cli.input;

import dev.sheaf.cli.records.RecordSource;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRow;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Copies the rows of a DataFrame into rows without a schema. Kryo writes a row's schema again with
 * every record, which would flatter anything compared with it.
 */
final class PlainRows {
  private PlainRows() {}

  /** A deep copy whose arrays and maps are Java's. */
  static Row copy(Row row) {
    @Nullable Object[] values = new Object[row.length()];
    for (int i = 0; i < values.length; i++) {
      values[i] = value(row.get(i));
    }
    return new GenericRow(values);
  }

  @SuppressWarnings("JavaUtilDate") // Spark's rows hold java.sql dates.
  private static @Nullable Object value(@Nullable Object value) {
    if (value instanceof String text) {
      return RecordSource.fresh(text);
    } else if (value instanceof Row row) {
      return copy(row);
    } else if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof Date date) {
      return date.clone();
    } else if (value instanceof scala.collection.Seq<?> seq) {
      List<@Nullable Object> list = new ArrayList<>(seq.size());
      CollectionConverters.asJava(seq).forEach(element -> list.add(value(element)));
      return list;
    } else if (value instanceof scala.collection.Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> map = new HashMap<>();
      CollectionConverters.asJava(entries).forEach((k, v) -> map.put(value(k), value(v)));
      return map;
    }
    return value;
  }
}
