package dev.sheaf.spark.internal.source;

import dev.sheaf.SheafException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A user's or a catalog's schema may leave out fields. It is never a reason to convert. */
final class DeclaredSchema {
  private DeclaredSchema() {}

  static void check(DataType declared, DataType stored, String column) {
    if (declared instanceof StructType wanted && stored instanceof StructType held) {
      Map<String, DataType> types = new HashMap<>();
      Stream.of(held.fields()).forEach(field -> types.put(field.name(), field.dataType()));
      for (StructField field : wanted.fields()) {
        String name = column.isEmpty() ? field.name() : column + "." + field.name();
        DataType type = types.get(field.name());
        if (type == null) {
          throw mismatch(name, field.dataType(), "only " + List.of(held.fieldNames()));
        }
        check(field.dataType(), type, name);
      }
    } else if (declared instanceof ArrayType wanted && stored instanceof ArrayType held) {
      check(wanted.elementType(), held.elementType(), column + "[]");
    } else if (declared instanceof MapType wanted && stored instanceof MapType held) {
      check(wanted.keyType(), held.keyType(), column + "{key}");
      check(wanted.valueType(), held.valueType(), column + "{value}");
    } else if (!declared.equals(stored)) {
      throw mismatch(column, declared, stored.simpleString());
    }
  }

  private static SheafException mismatch(String column, DataType declared, String stored) {
    return new SheafException(
        ("The schema has %s as %s, but the files have %s. Leave the schema out, or create the"
                + " table again")
            .formatted(column, declared.simpleString(), stored),
        null);
  }
}
