package dev.sheaf.spark.cache;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.spark.internal.column.BatchBuilder;
import dev.sheaf.spark.internal.column.ColumnTypes;
import dev.sheaf.spark.internal.column.RowBuilder;
import dev.sheaf.spark.internal.column.SheafVector;
import dev.sheaf.store.internal.column.Bounds;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnPacker;
import dev.sheaf.store.internal.column.ColumnScan;
import dev.sheaf.store.internal.column.ColumnType;
import dev.sheaf.store.internal.column.RowCondition;
import dev.sheaf.store.internal.column.TypeKind;
import dev.sheaf.store.internal.packing.ByteStrings.Compressor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** One batch of rows as packed pages, and the bounds of its columns. */
record PackedBatch(
    StructType schema, ColumnType table, int rows, List<byte[]> pages, List<Bounds> bounds) {

  static PackedBatch of(StructType schema, List<? extends InternalRow> rows) {
    return of(schema, rows, Compressor.LZ4);
  }

  static PackedBatch of(
      StructType schema, List<? extends InternalRow> rows, Compressor compressor) {
    BatchBuilder builder = builder(schema, compressor);
    rows.forEach(builder::add);
    return of(schema, builder, compressor);
  }

  /** Without a compressor, columns are flat, as they are in a cache. */
  static BatchBuilder builder(StructType schema, Compressor compressor) {
    return new BatchBuilder(
        schema, compressor == Compressor.NONE ? ColumnTypes.flat(schema) : ColumnTypes.of(schema));
  }

  static PackedBatch of(StructType schema, BatchBuilder builder, Compressor compressor) {
    List<ColumnType> types = builder.columns().stream().map(Column::type).toList();
    ColumnType table = ColumnType.nested("", TypeKind.STRUCT, types);
    PackedBatch batch =
        new PackedBatch(schema, table, builder.rows(), new ArrayList<>(), new ArrayList<>());
    ColumnPacker packer = new ColumnPacker(compressor);
    for (Column column : builder.columns()) {
      packer.pack(column, (field, page) -> batch.pages.add(page.toByteArray()));
      ByteSink out = new ByteSink();
      Bounds.of(column).write(out);
      batch.bounds.add(Bounds.read(new ByteSource(out.toByteArray())));
    }
    return batch;
  }

  int size() {
    return pages.stream().mapToInt(page -> page.length).sum();
  }

  ColumnScan newScan() {
    return new ColumnScan(table, IntStream.range(0, schema.size()).toArray());
  }

  int load(ColumnScan scan, RowCondition condition) {
    return scan.load(rows, page -> new ByteSource(pages.get(page)), condition);
  }

  List<UnsafeRow> read(RowCondition condition) {
    ColumnScan scan = newScan();
    return read(scan, new RowBuilder(scan.columns()), condition);
  }

  List<UnsafeRow> read(ColumnScan scan, RowBuilder builder, RowCondition condition) {
    builder.start(load(scan, condition));
    List<UnsafeRow> read = new ArrayList<>();
    while (builder.hasNext()) {
      read.add(builder.next().copy());
    }
    return read;
  }

  ColumnarBatch vectors() {
    ColumnScan scan = newScan();
    ColumnVector[] vectors = new ColumnVector[schema.size()];
    Arrays.setAll(
        vectors, i -> new SheafVector(scan.columns().get(i), schema.fields()[i].dataType()));
    return new ColumnarBatch(vectors, load(scan, RowCondition.ALWAYS));
  }
}
