package dev.sheaf.spark.cache;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.spark.internal.column.BatchBuilder;
import dev.sheaf.spark.internal.column.ColumnTypes;
import dev.sheaf.spark.internal.column.Conditions;
import dev.sheaf.spark.internal.column.PlannedSize;
import dev.sheaf.spark.internal.column.RowBuilder;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnScan;
import dev.sheaf.store.internal.column.ColumnType;
import dev.sheaf.store.internal.column.ColumnValues;
import dev.sheaf.store.internal.column.RowCondition;
import dev.sheaf.store.internal.packing.ByteStrings.Compressor;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.columnar.ColumnBuilder;
import org.apache.spark.sql.execution.columnar.ColumnBuilder$;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Rows and vectors through packed columns and back. {@code -Dsheaf.seeds=N} tries more schemas. */
class ColumnsIT {
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("sheaf.seeds", 7));
  }

  /** The first schemas have every type as a field, in a struct, in an array, and thrice over. */
  private static StructType schema(RandomTable table, int seed) {
    List<DataType> leaves = RandomTable.LEAVES;
    return switch (seed) {
      case 0 -> RandomTable.structOf(leaves);
      case 1 -> RandomTable.structOf(List.of(RandomTable.structOf(leaves)));
      case 2 ->
          RandomTable.structOf(leaves.stream().<DataType>map(DataTypes::createArrayType).toList());
      case 3 ->
          RandomTable.structOf(
              Stream.of(leaves, leaves, leaves, leaves).flatMap(List::stream).toList());
      default -> table.schema(1 + table.random().nextInt(8), 3);
    };
  }

  /** Spark's writer leaves old bytes in the room that it keeps for a null interval. */
  private static List<UnsafeRow> unsafe(StructType schema, Stream<? extends InternalRow> rows) {
    UnsafeProjection projection = UnsafeProjection.create(schema);
    return rows.map(
            row -> {
              Arrays.fill((byte[]) projection.apply(row).getBaseObject(), (byte) 0);
              return projection.apply(row).copy();
            })
        .toList();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyRouteGivesTheBytesOfSparksWriterAndTheSizeOfItsCache(int seed) {
    RandomTable table = new RandomTable(seed);
    StructType schema = schema(table, seed);
    BatchBuilder builder = new BatchBuilder(schema);
    ColumnScan scan = PackedBatch.of(schema, List.of()).newScan();
    RowBuilder rowBuilder = new RowBuilder(scan.columns());
    BatchBuilder flat = PackedBatch.builder(schema, Compressor.NONE);
    ColumnScan flatScan = PackedBatch.of(schema, flat, Compressor.NONE).newScan();
    RowBuilder flatRows = new RowBuilder(flatScan.columns());

    for (int count : new int[] {seed < 4 ? 150 : 700, 1, 40, 70}) {
      List<InternalRow> rows = table.rows(schema, count);
      List<UnsafeRow> expected = unsafe(schema, rows.stream());
      builder.clear();
      (count == 40 ? rows : expected).forEach(builder::add);
      PackedBatch packed =
          PackedBatch.of(schema, builder, count == 70 ? Compressor.ZSTD : Compressor.LZ4);
      ColumnarBatch vectors = packed.vectors();

      assertThat(packed.read(scan, rowBuilder, RowCondition.ALWAYS)).isEqualTo(expected);
      assertThat(unsafe(schema, IntStream.range(0, count).mapToObj(vectors::getRow)))
          .isEqualTo(expected);

      builder.clear();
      builder.add(vectors, 0, count / 3);
      builder.add(vectors, count / 3, count);
      assertThat(PackedBatch.of(schema, builder, Compressor.LZ4).read(RowCondition.ALWAYS))
          .isEqualTo(expected);

      flat.clear();
      expected.forEach(flat::add);
      PackedBatch cached = PackedBatch.of(schema, flat, Compressor.NONE);
      assertThat(cached.read(flatScan, flatRows, RowCondition.ALWAYS)).isEqualTo(expected);
      assertThat(PlannedSize.of(flat.columns())).isEqualTo(sparksSize(schema, expected));

      // Nested vectors go through Spark's writer. Splitting the rows drops its old bytes.
      flat.clear();
      expected.subList(0, count / 3).forEach(flat::add);
      flat.add(vectors, count / 3, count);
      builder.clear();
      PackedBatch.of(schema, flat, Compressor.NONE).read(RowCondition.ALWAYS).forEach(builder::add);
      assertThat(PackedBatch.of(schema, builder, Compressor.LZ4).read(RowCondition.ALWAYS))
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sparksOwnVectorsGiveTheSameRows(int seed) {
    RandomTable table = new RandomTable(seed);
    StructType schema =
        StructType.fromDDL(
            "a struct<b: boolean, c: array<struct<d: string, e: decimal(9,2), f: float>>>,"
                + " g map<string, array<double>>, h struct<i: decimal(20,3)>, j binary, k short,"
                + " l array<decimal(18,0)>, m byte, n date");
    List<UnsafeRow> rows = unsafe(schema, table.rows(schema, 300).stream());
    WritableColumnVector[] vectors = OnHeapColumnVector.allocateColumns(rows.size(), schema);
    RowToColumnConverter converter = new RowToColumnConverter(schema);
    rows.forEach(row -> converter.convert(row, vectors));
    ColumnarBatch batch = new ColumnarBatch(vectors, rows.size());
    BatchBuilder builder = PackedBatch.builder(schema, Compressor.NONE);

    builder.add(batch, 0, 100);
    builder.add(batch, 100, 300);

    assertThat(PackedBatch.of(schema, builder, Compressor.NONE).read(RowCondition.ALWAYS))
        .isEqualTo(rows);
    assertThat(PlannedSize.of(builder.columns())).isEqualTo(sparksSize(schema, rows));
  }

  private static long sparksSize(StructType schema, List<UnsafeRow> rows) {
    long size = 0;
    for (int field = 0; field < schema.size(); field++) {
      DataType type = schema.fields()[field].dataType();
      boolean refused = type.typeName().startsWith("geometry");
      ColumnBuilder column =
          ColumnBuilder$.MODULE$.apply(refused ? DataTypes.BinaryType : type, 16, "", false);
      for (UnsafeRow row : rows) {
        column.appendFrom(row, field);
      }
      size += column.columnStats().sizeInBytes();
    }
    return size;
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "LZ4"})
  void valuesAndColumnsMayBeLongerThanAPiece(Compressor compressor) {
    StructType schema = StructType.fromDDL("a string, b array<double>, c array<string>");
    Random random = new Random(1);
    String words = String.join(" ", random.ints(400_000, 0, 900).mapToObj(i -> "w" + i).toList());
    InternalRow row =
        new GenericInternalRow(
            new Object[] {
              UTF8String.fromString(words),
              new GenericArrayData(random.doubles(300_000).toArray()),
              new GenericArrayData(
                  Stream.of(words.split(" ")).map(UTF8String::fromString).toArray())
            });
    List<UnsafeRow> rows = unsafe(schema, Stream.of(row, row));

    PackedBatch packed = PackedBatch.of(schema, rows, compressor);

    assertThat(packed.read(RowCondition.ALWAYS).equals(rows)).isTrue();
    assertThat(packed.pages().get(0).length).isLessThan(words.length() + 100);
  }

  private static List<UnsafeRow> rowsOf(StructType schema, int count, IntFunction<Object> value) {
    return unsafe(
        schema,
        IntStream.range(0, count)
            .mapToObj(n -> new GenericInternalRow(new Object[] {n % 97, value.apply(n)})));
  }

  @Test
  void nestedValuesOfACacheShareTheirWords() {
    StructType schema = StructType.fromDDL("n int, a array<long>");
    Random random = new Random(3);
    List<UnsafeRow> rows =
        rowsOf(
            schema,
            3000,
            n -> n % 7 == 0 ? null : new GenericArrayData(random.longs(n % 20, 0, 500).toArray()));
    PackedBatch packed = PackedBatch.of(schema, rows, Compressor.NONE);

    assertThat((long) packed.size()).isLessThan(sparksSize(schema, rows) / 3);
    assertThat(packed.read(RowCondition.ALWAYS)).isEqualTo(rows);
    assertThat(packed.read(Conditions.ofFilters(new Filter[] {new LessThan("n", 2)}, schema)))
        .isEqualTo(rows.stream().filter(row -> row.getInt(0) < 2).toList());
  }

  @Test
  void moreWordsThanADictionaryHoldsStayAsTheyAre() {
    StructType schema = StructType.fromDDL("n int, a array<long>");
    long[] numbers = new long[300_000];
    Arrays.setAll(numbers, i -> i / 4);
    List<UnsafeRow> rows = rowsOf(schema, 1, n -> new GenericArrayData(numbers));

    assertThat(PackedBatch.of(schema, rows, Compressor.NONE).read(RowCondition.ALWAYS).equals(rows))
        .isTrue();
  }

  @Test
  void textOfWholeWordsCanBeFiltered() {
    StructType schema = StructType.fromDDL("n int, text string");
    IntFunction<String> text = n -> "%16d%8d".formatted(n % 50, n / 50);
    List<UnsafeRow> rows = rowsOf(schema, 2000, n -> UTF8String.fromString(text.apply(n)));
    Filter[] one = {new EqualTo("text", text.apply(777))};

    assertThat(
            PackedBatch.of(schema, rows, Compressor.NONE).read(Conditions.ofFilters(one, schema)))
        .containsExactly(rows.get(777));
  }

  /** Spark's cache has a dictionary for these, and Sheaf's must not take more room. */
  @Test
  void longTextThatRepeatsIsStoredOnceWhereverItDiffers() {
    StructType schema = StructType.fromDDL("n int, text string");
    List<UnsafeRow> rows =
        rowsOf(schema, 2000, n -> UTF8String.fromString(n % 5 + "x".repeat(200)));
    PackedBatch packed = PackedBatch.of(schema, rows, Compressor.NONE);

    assertThat(packed.pages().get(1).length).isLessThan(2 * rows.size());
    assertThat(packed.read(RowCondition.ALWAYS)).isEqualTo(rows);
  }

  @Test
  void theTextOfTheFewRowsThatPassIsWhole() {
    StructType schema = StructType.fromDDL("n int, text string");
    Random random = new Random(2);
    IntFunction<Object> text =
        n ->
            n % 7 == 0
                ? null
                : UTF8String.fromString(
                    random.ints(n % 40, 0, 300).mapToObj(i -> "word" + i).collect(joining(" ")));
    List<UnsafeRow> rows = rowsOf(schema, 9000, text);
    RowCondition few = Conditions.ofFilters(new Filter[] {new LessThan("n", 2)}, schema);

    assertThat(PackedBatch.of(schema, rows).read(few))
        .isEqualTo(rows.stream().filter(row -> row.getInt(0) < 2).toList());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void damageIsRefusedOrGivesWellFormedRows(int seed) {
    RandomTable table = new RandomTable(seed);
    StructType schema = table.schema(3, 2);
    PackedBatch packed =
        PackedBatch.of(
            schema, table.rows(schema, 200), seed % 2 == 0 ? Compressor.LZ4 : Compressor.NONE);
    Random random = table.random();
    int refused = 0;

    for (int trial = 0; trial < 60; trial++) {
      // The first page is always read. Those of a struct that is all null are not.
      int index = trial % 10 == 0 ? 0 : random.nextInt(packed.pages().size());
      byte[] whole = packed.pages().get(index);
      byte[] damaged = Arrays.copyOf(whole, whole.length - (trial % 10 == 0 ? 1 : 0));
      if (damaged.length == whole.length) {
        damaged[random.nextInt(1 + random.nextInt(whole.length))] = (byte) random.nextInt();
      }
      packed.pages().set(index, damaged);
      try {
        assertThat(packed.read(RowCondition.ALWAYS)).hasSize(200);
      } catch (MalformedException expected) {
        refused++;
      }
      packed.pages().set(index, whole);
    }

    assertThat(refused).isGreaterThanOrEqualTo(6);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aTypeIsReadBack(int seed) {
    ColumnType type = ColumnTypes.of(schema(new RandomTable(seed), seed));
    ByteSink out = new ByteSink();
    type.write(out);

    assertThat(ColumnType.read(new ByteSource(out.toByteArray()))).isEqualTo(type);
  }

  @Test
  void valuesAreShownAsTheJdksTypes() {
    StructType schema =
        StructType.fromDDL(
            "a date, b timestamp, c decimal(38,2), d interval year to month, e array<string>");
    BigDecimal wide = new BigDecimal("-123456789012345678901234567890.12");
    Object[] strings = {UTF8String.fromString("é"), null};
    BatchBuilder builder = new BatchBuilder(schema);
    builder.add(
        new GenericInternalRow(
            new Object[] {-1, -1L, Decimal.apply(wide), 14, new GenericArrayData(strings)}));
    List<Object> shown = new ArrayList<>();

    for (Column column : builder.columns()) {
      shown.add(ColumnValues.get(column, 0));
    }

    assertThat(shown)
        .containsExactly(
            LocalDate.of(1969, 12, 31),
            Instant.parse("1969-12-31T23:59:59.999999Z"),
            wide,
            Period.of(1, 2, 0),
            Arrays.asList("é", null));
    assertThat(ColumnTypes.of(schema).children().get(4)).hasToString("array<string>");
  }
}
