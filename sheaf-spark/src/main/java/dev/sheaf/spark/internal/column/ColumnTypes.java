package dev.sheaf.spark.internal.column;

import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnType;
import dev.sheaf.store.internal.column.TypeKind;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Gives Spark's types their column types. */
public final class ColumnTypes {
  private ColumnTypes() {}

  public static ColumnType of(StructType table) {
    if (!ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN)) {
      throw new UnsupportedOperationException("Sheaf's columns need a little-endian machine");
    }
    return of("", table);
  }

  /**
   * The cache's type for a table. A struct, array or map is the bytes that a row holds for it.
   * Those pack less well than its fields do, and are far quicker to put back into a row.
   */
  public static ColumnType flat(StructType table) {
    List<ColumnType> columns =
        of(table).children().stream()
            .map(
                type -> type.kind().isNested() ? ColumnType.of(type.name(), TypeKind.BINARY) : type)
            .toList();
    return ColumnType.nested("", TypeKind.STRUCT, columns);
  }

  static ColumnType of(String name, DataType declared) {
    DataType type = stored(declared);
    if (type instanceof StructType struct) {
      List<ColumnType> fields =
          Stream.of(struct.fields()).map(field -> of(field.name(), field.dataType())).toList();
      return ColumnType.nested(name, TypeKind.STRUCT, fields);
    }
    if (type instanceof ArrayType array) {
      return ColumnType.nested(name, TypeKind.ARRAY, List.of(of("element", array.elementType())));
    }
    if (type instanceof MapType map) {
      return ColumnType.nested(
          name, TypeKind.MAP, List.of(of("key", map.keyType()), of("value", map.valueType())));
    }
    if (type instanceof DecimalType decimal) {
      return ColumnType.decimal(name, decimal.precision(), decimal.scale());
    }
    TypeKind kind = kindOf(type);
    return ColumnType.of(name, kind != null ? kind : kindOfUnknown(type));
  }

  /** A user's type is stored as its SQL type. */
  static DataType stored(DataType type) {
    return type instanceof UserDefinedType<?> user ? stored(user.sqlType()) : type;
  }

  /** Spark's type for one child of a column of the declared type. */
  static DataType childType(DataType declared, Column column, int index) {
    DataType type = stored(declared);
    if (type instanceof StructType struct) {
      return struct.fields()[index].dataType();
    }
    if (type instanceof ArrayType array) {
      return array.elementType();
    }
    if (type instanceof MapType map) {
      return index == 0 ? map.keyType() : map.valueType();
    }
    return switch (column.child(index).kind()) {
      case SHORT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case LONG -> DataTypes.LongType;
      default -> DataTypes.BinaryType;
    };
  }

  /** Whether the type is a decimal, or another without children that Sheaf knows by name. */
  static boolean isKnownLeaf(DataType type) {
    return type instanceof DecimalType || kindOf(type) != null;
  }

  /** Types are matched by name, because older Sparks lack some of their classes. */
  private static @Nullable TypeKind kindOf(DataType type) {
    if (type instanceof StringType) {
      return TypeKind.STRING;
    }
    return switch (type.getClass().getSimpleName().replace("$", "")) {
      case "NullType" -> TypeKind.NULL;
      case "BooleanType" -> TypeKind.BOOLEAN;
      case "ByteType" -> TypeKind.BYTE;
      case "ShortType" -> TypeKind.SHORT;
      case "IntegerType" -> TypeKind.INT;
      case "LongType" -> TypeKind.LONG;
      case "FloatType" -> TypeKind.FLOAT;
      case "DoubleType" -> TypeKind.DOUBLE;
      case "CharType", "VarcharType" -> TypeKind.STRING;
      case "BinaryType" -> TypeKind.BINARY;
      case "DateType" -> TypeKind.DATE;
      case "TimestampType" -> TypeKind.TIMESTAMP;
      case "TimestampNTZType" -> TypeKind.TIMESTAMP_NTZ;
      case "TimeType" -> TypeKind.TIME;
      case "YearMonthIntervalType" -> TypeKind.YEAR_MONTH_INTERVAL;
      case "DayTimeIntervalType" -> TypeKind.DAY_TIME_INTERVAL;
      case "CalendarIntervalType" -> TypeKind.CALENDAR_INTERVAL;
      case "TimestampLTZNanosType" -> TypeKind.TIMESTAMP_NANOS;
      case "TimestampNTZNanosType" -> TypeKind.TIMESTAMP_NTZ_NANOS;
      case "VariantType" -> TypeKind.VARIANT;
      default -> null;
    };
  }

  /** Any other type, such as a geometry, is stored as the bytes that a row holds for it. */
  private static TypeKind kindOfUnknown(DataType type) {
    if (!UnsafeRow.isFixedLength(type)) {
      return TypeKind.BINARY;
    }
    return switch (type.defaultSize()) {
      case Byte.BYTES -> TypeKind.BYTE;
      case Short.BYTES -> TypeKind.SHORT;
      case Integer.BYTES -> TypeKind.INT;
      default -> TypeKind.LONG;
    };
  }
}
