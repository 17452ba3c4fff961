package dev.sheaf.spark.internal.source;

import dev.sheaf.sql.internal.stored.StoredSchema;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import dev.sheaf.sql.internal.type.SqlType.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A stored schema in Spark's types. What has no such type stays a column, of strings, that fails
 * when a value is read: leaving it out would lose it without a word.
 */
final class SparkTypes {
  /** Classes that refer to each other unfold into a tree that grows exponentially. */
  private static final int MAX_FIELDS = 20_000;

  private static final Map<Scalar, DataType> SCALARS =
      Map.of(
          Scalar.VOID, DataTypes.NullType,
          Scalar.BOOLEAN, DataTypes.BooleanType,
          Scalar.TINYINT, DataTypes.ByteType,
          Scalar.SMALLINT, DataTypes.ShortType,
          Scalar.INT, DataTypes.IntegerType,
          Scalar.BIGINT, DataTypes.LongType,
          Scalar.FLOAT, DataTypes.FloatType,
          Scalar.DOUBLE, DataTypes.DoubleType,
          Scalar.DATE, DataTypes.DateType,
          Scalar.TIMESTAMP, DataTypes.TimestampType);

  private final List<Struct> enclosing = new ArrayList<>();
  private int fields;

  private SparkTypes() {}

  /** A record's fields are the columns. Any other record is the one column {@code value}. */
  static StructType tableOf(Slot row) {
    SparkTypes types = new SparkTypes();
    return row.type() instanceof Struct struct
        ? types.struct(struct)
        : new StructType(new StructField[] {types.field(Column.VALUE, row)});
  }

  /** The column that Spark calls by these names, if there is one. */
  static @Nullable Column column(Slot row, List<String> names) {
    if (!(row.type() instanceof Struct)) {
      return names.equals(List.of(Column.VALUE)) ? new Column(List.of(), row) : null;
    }
    Slot slot = row;
    for (String name : names) {
      Slot inner = slot.type() instanceof Struct struct ? fieldOf(struct, name) : null;
      if (inner == null) {
        return null;
      }
      slot = slot.then(inner);
    }
    return new Column(names, slot);
  }

  static @Nullable Slot fieldOf(Struct struct, String name) {
    return struct.fields().stream()
        .filter(field -> field.name().equals(name))
        .map(Struct.Field::slot)
        .findFirst()
        .orElse(null);
  }

  static @Nullable Scalar scalarOf(DataType type) {
    for (Scalar scalar : SCALARS.keySet()) {
      if (type.equals(SCALARS.get(scalar))) {
        return scalar;
      }
    }
    if (type.equals(DataTypes.TimestampNTZType)) {
      return Scalar.TIMESTAMP;
    }
    return type.equals(DataTypes.StringType) ? Scalar.STRING : null;
  }

  /** Why no value of a type can be a Spark value, or null. */
  static @Nullable String refusal(SqlType type) {
    if (type instanceof SqlType.Unsupported unsupported) {
      return unsupported.reason();
    }
    return type == Scalar.OBJECT ? "it holds values of types that no one SQL type covers" : null;
  }

  private StructType struct(Struct struct) {
    enclosing.add(struct);
    List<StructField> columns = new ArrayList<>();
    fields += struct.fields().size();
    for (Struct.Field field : struct.fields()) {
      columns.add(field(field.name(), field.slot()));
    }
    enclosing.remove(enclosing.size() - 1);
    return DataTypes.createStructType(columns);
  }

  private StructField field(String name, Slot slot) {
    StructField field = DataTypes.createStructField(name, of(slot), true);
    String refusal = refusal(slot.type());
    return refusal == null ? field : field.withComment("Cannot be read, because " + refusal);
  }

  @SuppressWarnings("ReferenceEquality")
  private DataType of(Slot slot) {
    SqlType type = slot.type();
    if (StoredSchema.isLocalTime(slot)) {
      return DataTypes.TimestampNTZType;
    } else if (type == StoredSchema.BYTES) {
      return DataTypes.BinaryType;
    } else if (type instanceof SqlType.Decimal decimal) {
      return DataTypes.createDecimalType(decimal.precision(), decimal.scale());
    } else if (type instanceof SqlType.ArrayOf array) {
      return DataTypes.createArrayType(of(array.element()));
    } else if (type instanceof SqlType.MapOf map) {
      return DataTypes.createMapType(of(map.key()), of(map.value()));
    } else if (type instanceof Struct struct
        && !enclosing.contains(struct)
        && fields < MAX_FIELDS) {
      return struct(struct);
    }
    return type instanceof Scalar scalar
        ? SCALARS.getOrDefault(scalar, DataTypes.StringType)
        : DataTypes.StringType;
  }
}
