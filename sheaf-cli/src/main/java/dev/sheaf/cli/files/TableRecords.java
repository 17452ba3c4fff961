package dev.sheaf.cli.files;

import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredObject.Shape;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnType;
import dev.sheaf.store.internal.column.ColumnValues;
import dev.sheaf.store.internal.column.RowCondition;
import dev.sheaf.store.internal.file.TableFileReader;
import dev.sheaf.store.internal.file.TableScan;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.apache.spark.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table file that pass a query, in the form that a reader without classes gives to
 * Spark's rows in an object file. So one language and one printer serve both.
 */
final class TableRecords implements Iterator<Object> {
  private final TableScan scan;
  private final Map<String, @Nullable String> partition;
  private final CatQuery query;
  private final List<Column> tested;
  private int row;
  private int rows;

  TableRecords(TableFileReader file, Map<String, @Nullable String> partition, CatQuery query) {
    this.partition = partition;
    this.query = query;
    List<ColumnType> needed =
        file.type().children().stream().filter(type -> query.needs(type.name())).toList();
    scan = file.scan(0, Long.MAX_VALUE, file.select(needed), RowCondition.ALWAYS);
    tested = scan.columns().stream().filter(column -> query.tests(column.type().name())).toList();
  }

  /** The schema of the records, as an object file would have it for Spark's rows. */
  static StoredObject schemaOf(TableFileReader file, Map<String, @Nullable String> partition) {
    StoredObject stored = typeOf(file.type());
    List<String> names = new ArrayList<>(stored.names());
    List<@Nullable Object> types = new ArrayList<>(stored.parts());
    for (String name : partition.keySet()) {
      names.add(name);
      types.add(type("StringType", List.of(), List.of()));
    }
    return stored.fill(names, types);
  }

  private static StoredObject typeOf(ColumnType type) {
    List<StoredObject> parts = type.children().stream().map(TableRecords::typeOf).toList();
    String name =
        switch (type.kind()) {
          case NULL -> "NullType";
          case BOOLEAN -> "BooleanType";
          case BYTE -> "ByteType";
          case SHORT -> "ShortType";
          case INT -> "IntegerType";
          case LONG -> "LongType";
          case FLOAT -> "FloatType";
          case DOUBLE -> "DoubleType";
          case STRING, VARIANT -> "StringType";
          case BINARY -> "BinaryType";
          case DATE -> "DateType";
          case TIMESTAMP, TIMESTAMP_NANOS -> "TimestampType";
          case TIMESTAMP_NTZ, TIMESTAMP_NTZ_NANOS -> "TimestampNTZType";
          default -> type.toString();
        };
    return switch (type.kind()) {
      case DECIMAL, WIDE_DECIMAL ->
          type(
              "DecimalType",
              List.of("precision", "scale"),
              List.of(type.precision(), type.scale()));
      case ARRAY -> type("ArrayType", List.of("elementType"), parts);
      case MAP -> type("MapType", List.of("keyType", "valueType"), parts);
      case STRUCT, CALENDAR_INTERVAL -> type("StructType", type.childNames(), parts);
      default -> type(name, List.of(), List.of());
    };
  }

  private static StoredObject type(String name, List<String> names, List<?> parts) {
    return new StoredObject(name, Shape.FIELDS).fill(names, new ArrayList<>(parts));
  }

  @Override
  public boolean hasNext() {
    for (; ; row++) {
      if (row == rows) {
        rows = scan.next();
        row = 0;
      }
      if (rows == 0 || query.test(recordOf(tested))) {
        return rows > 0;
      }
    }
  }

  @Override
  public Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    StoredObject record = recordOf(scan.columns());
    row++;
    return record;
  }

  private StoredObject recordOf(List<Column> columns) {
    List<String> names = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    for (Column column : columns) {
      names.add(column.type().name());
      values.add(valueOf(column, row));
    }
    names.addAll(partition.keySet());
    values.addAll(partition.values());
    return new StoredObject("", Shape.FIELDS).fill(names, values);
  }

  private static @Nullable Object valueOf(Column column, int index) {
    if (column.isNull(index)) {
      return null;
    }
    List<@Nullable Object> parts = new ArrayList<>();
    switch (column.kind()) {
      case ARRAY, MAP -> {
        long span = column.words()[index];
        for (int i = 0; i < Column.length(span); i++) {
          addParts(column, Column.start(span) + i, parts);
        }
        Shape shape = column.childCount() == 1 ? Shape.ELEMENTS : Shape.ENTRIES;
        return new StoredObject("", shape).fill(List.of(), parts);
      }
      case STRUCT, CALENDAR_INTERVAL -> {
        addParts(column, index, parts);
        return new StoredObject("", Shape.FIELDS).fill(column.type().childNames(), parts);
      }
      case VARIANT -> {
        byte[] value = ColumnValues.bytes(column.child(0), index);
        return new Variant(value, ColumnValues.bytes(column.child(1), index))
            .toJson(ZoneOffset.UTC);
      }
      default -> {
        return ColumnValues.get(column, index);
      }
    }
  }

  private static void addParts(Column column, int index, List<@Nullable Object> parts) {
    for (int i = 0; i < column.childCount(); i++) {
      parts.add(valueOf(column.child(i), index));
    }
  }
}
