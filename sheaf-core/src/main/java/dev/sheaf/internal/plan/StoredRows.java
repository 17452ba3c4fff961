package dev.sheaf.internal.plan;

import dev.sheaf.internal.plan.StoredObject.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads Spark's {@code Row}s without Spark. A row with a schema becomes an object with a field for
 * each column.
 */
public final class StoredRows {
  public static final String SCHEMA = "org.apache.spark.sql.types.StructType";
  private static final String PLAIN_ROW = "org.apache.spark.sql.catalyst.expressions.GenericRow";
  public static final String ROW = PLAIN_ROW + "WithSchema";

  private StoredRows() {}

  /** A schema as an object whose fields are its columns' types. A repeated name gets a number. */
  public static StoredObject schemaOf(@Nullable Object definition) {
    Set<String> names = new LinkedHashSet<>();
    List<@Nullable Object> types = new ArrayList<>();
    if (definition instanceof StoredObject fields) {
      for (Object each : fields.parts()) {
        if (each instanceof StoredObject field) {
          String name = String.valueOf(field.part("name"));
          String unique = name;
          for (int number = 2; !names.add(unique); number++) {
            unique = name + "#" + number;
          }
          types.add(field.part("dataType"));
        }
      }
    }
    return new StoredObject(SCHEMA, Shape.FIELDS).fill(List.copyOf(names), types);
  }

  /**
   * Replaces a row's {@code values} and {@code schema} with named columns. If the schema does not
   * fit, the values stay one unnamed part.
   */
  public static void name(StoredObject row) {
    Object values = row.part("values");
    if (values instanceof StoredObject cells
        && row.part("schema") instanceof StoredObject schema
        && schema.names().size() == cells.parts().size()) {
      row.fill(schema.names(), cells.parts());
    } else {
      row.fill(List.of(StoredObject.WRITTEN), Collections.singletonList(values));
    }
  }

  /** Whether this is a row whose values have no names. */
  public static boolean isUnnamed(StoredObject object) {
    return object.className().equals(PLAIN_ROW)
        || (object.className().equals(ROW) && object.names().equals(List.of(StoredObject.WRITTEN)));
  }
}
