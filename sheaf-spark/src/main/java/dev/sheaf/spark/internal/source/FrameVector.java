package dev.sheaf.spark.internal.source;

import dev.sheaf.internal.frame.LazyStrings;
import dev.sheaf.internal.scan.DoubleVector;
import dev.sheaf.internal.scan.LongVector;
import dev.sheaf.internal.scan.ObjectVector;
import dev.sheaf.internal.scan.TextVector;
import dev.sheaf.internal.scan.Vector;
import dev.sheaf.spark.internal.column.NarrowingVector;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Shows Spark the vector that a scan made of an object file's frame, without a copy. */
final class FrameVector extends NarrowingVector {
  private int size;
  private int @Nullable [] rows;
  private byte @Nullable [] nulls;

  // One of these holds the values.
  private long @Nullable [] longs;
  private double @Nullable [] doubles;
  private @Nullable Strings strings;
  private @Nullable Object @Nullable [] objects;

  private final UnaryOperator<Object> converter;

  FrameVector(DataType type, UnaryOperator<Object> converter) {
    super(type);
    this.converter = converter;
  }

  /** Takes the rows of a {@code Projection.Batch}. */
  void show(Vector vector, int @Nullable [] rows, int size) {
    this.size = size;
    this.rows = rows;
    nulls = vector.states();
    longs = vector instanceof LongVector each ? each.values() : null;
    doubles = vector instanceof DoubleVector each ? each.values() : null;
    strings = vector instanceof TextVector each ? new Strings(each, converter) : null;
    objects = vector instanceof ObjectVector each ? each.values() : null;
  }

  private int row(int index) {
    return rows == null ? index : rows[index];
  }

  private Object object(int index) {
    return converter.apply(Objects.requireNonNull(Objects.requireNonNull(objects)[row(index)]));
  }

  @Override
  public boolean isNullAt(int index) {
    int row = row(index);
    return (nulls != null && nulls[row] != Vector.PRESENT)
        || (strings != null ? strings.isNull(row) : objects != null && objects[row] == null);
  }

  @Override
  public int numNulls() {
    return (int) IntStream.range(0, size).filter(this::isNullAt).count();
  }

  @Override
  public boolean hasNull() {
    return IntStream.range(0, size).anyMatch(this::isNullAt);
  }

  @Override
  public boolean getBoolean(int index) {
    return longs != null ? longs[row(index)] != 0 : !isNullAt(index) && (Boolean) object(index);
  }

  @Override
  public long getLong(int index) {
    return longs != null ? longs[row(index)] : number(index).longValue();
  }

  @Override
  public float getFloat(int index) {
    return (float) getDouble(index);
  }

  @Override
  public double getDouble(int index) {
    return doubles != null ? doubles[row(index)] : number(index).doubleValue();
  }

  /** Spark may ask for a null one, and expects any number. */
  private Number number(int index) {
    return isNullAt(index) ? 0 : (Number) object(index);
  }

  @Override
  public @Nullable Decimal getDecimal(int index, int precision, int scale) {
    return isNullAt(index) ? null : (Decimal) object(index);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int index) {
    if (isNullAt(index)) {
      return null;
    }
    return strings != null ? strings.get(row(index)) : (UTF8String) object(index);
  }

  @Override
  public byte[] getBinary(int index) {
    throw notSingle();
  }

  @Override
  public ColumnarArray getArray(int index) {
    throw notSingle();
  }

  @Override
  public ColumnarMap getMap(int index) {
    throw notSingle();
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    throw notSingle();
  }

  private static UnsupportedOperationException notSingle() {
    return new UnsupportedOperationException("A batch holds only single values");
  }

  /** ASCII text is shown where it stands. Other strings are converted, once for each code. */
  private static final class Strings {
    private final TextVector vector;
    private final UnaryOperator<Object> converter;
    private final long[] codes;
    private final @Nullable LazyStrings plain;
    private final byte @Nullable [] ascii;
    private final @Nullable UTF8String[] converted;

    Strings(TextVector vector, UnaryOperator<Object> converter) {
      this.vector = vector;
      this.converter = converter;
      codes = vector.codes();
      plain = vector.plain();
      ascii = plain == null ? null : plain.ascii();
      converted = new UTF8String[ascii == null ? vector.codeCount() : 0];
    }

    boolean isNull(int row) {
      int code = (int) codes[row];
      return plain != null
          ? plain.isNull(code)
          : converted[code] == null && vector.text(row) == null;
    }

    UTF8String get(int row) {
      int code = (int) codes[row];
      if (ascii != null && plain != null) {
        int start = plain.start(code);
        return UTF8String.fromBytes(ascii, start, plain.start(code + 1) - start);
      }
      UTF8String text = converted[code];
      if (text == null) {
        text = (UTF8String) converter.apply(Objects.requireNonNull(vector.text(row)));
        converted[code] = text;
      }
      return text;
    }
  }
}
