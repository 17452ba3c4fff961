package dev.sheaf.spark.jobs;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.SheafFiles;
import dev.sheaf.spark.support.ObjectStore;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.store.ObjectFile;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.PrivilegedExceptionAction;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.SQLUserDefinedType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code df.write.format("sheaf")}, and what Spark's file sources do for either kind of file. */
public class TableFilesIT {
  private static final String BATCHES = "spark.sql.codegen.wholeStage";
  private static final String SPLIT = "spark.sql.files.maxPartitionBytes";

  @RegisterExtension
  static final SparkApp spark =
      SparkApp.withoutSheaf()
          .with("spark.hadoop.fs.store.impl", ObjectStore.class.getName())
          .with("spark.sql.session.timeZone", "UTC");

  @TempDir Path folder;
  private String path;

  @BeforeEach
  void nameTheTable() {
    path = folder.resolve("table").toString();
  }

  @AfterEach
  void restoreTheSettings() {
    Stream.of(BATCHES, SPLIT).forEach(spark.sql().conf()::unset);
  }

  private static Dataset<Row> sql(String text) {
    return spark.sql().sql(text);
  }

  private static Dataset<Row> rows(long count, String... columns) {
    return spark.sql().range(0, count, 1, 1).selectExpr(columns);
  }

  private static DataFrameWriter<Row> write(Dataset<Row> rows) {
    return rows.write().format("sheaf");
  }

  private static DataFrameReader read() {
    return spark.sql().read().format("sheaf");
  }

  private static List<String> json(Dataset<Row> rows) {
    return rows.toJSON().collectAsList().stream()
        .map(row -> row.replace('"', '\''))
        .sorted()
        .toList();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(path))) {
      return files.filter(file -> file.toString().endsWith(".sheaf")).sorted().toList();
    }
  }

  @Test
  void everyTypeComesBackAsBatchesAndAsRows() {
    List<String> values =
        new ArrayList<>(
            List.of(
                "id % 2 = 0",
                "tinyint(id - 20)",
                "smallint(id)",
                "element_at(array(float('NaN'), float('-0.0'), float(id / 3)), int(id % 3) + 1)",
                "element_at(array(double('-Infinity'), double('-0.0'), id / 7), int(id % 3) + 1)",
                "cast(id / 4 AS DECIMAL(9, 2))",
                "cast(repeat('9', int(id % 30)) || '1' AS DECIMAL(38, 3)) * -1",
                "'\u00e9' || id",
                "unhex('ff00' || hex(id))",
                "date_add(DATE '1582-10-01', int(id))",
                "timestamp_micros(id * -9876543210123)",
                "cast(timestamp_micros(id) AS TIMESTAMP_NTZ)",
                "make_ym_interval(int(id), 1)",
                "make_dt_interval(int(id), 2, 3, 4.5)",
                "array(named_struct('n', nullif(id, 2), 'deep', array(string(id), NULL)), NULL)",
                "map(id, map('k', array(id)))"));
    if (!spark.sql().version().startsWith("3.")) {
      values.add("parse_json('{\"a\": [' || id || ', \"b\"]}')");
      values.add("collate('A' || id, 'UTF8_LCASE')");
    }
    List<String> columns = new ArrayList<>(List.of("id AS `a.b c`"));
    values.forEach(each -> columns.add("IF(id % 5 = 4, NULL, " + each + ") c" + columns.size()));
    Dataset<Row> table = rows(40, columns.toArray(String[]::new));
    write(table).save(path);
    List<String> expected = json(table);

    assertThat(read().load(path).schema()).isEqualTo(table.schema().asNullable());
    assertThat(read().load(path).queryExecution().executedPlan().toString())
        .contains("ColumnarToRow");
    assertThat(json(read().load(path))).isEqualTo(expected);
    spark.sql().conf().set(BATCHES, false);
    assertThat(json(read().load(path))).isEqualTo(expected);
  }

  /** Stands for the likes of an ML vector. */
  @SQLUserDefinedType(udt = PointType.class)
  public record Point(double x, double y) implements Serializable {}

  public static final class PointType extends UserDefinedType<Point> {
    @Override
    public DataType sqlType() {
      return DataTypes.createArrayType(DataTypes.DoubleType, false);
    }

    @Override
    public Object serialize(Point point) {
      return new GenericArrayData(new double[] {point.x, point.y});
    }

    @Override
    public Point deserialize(Object stored) {
      return new Point(((ArrayData) stored).getDouble(0), ((ArrayData) stored).getDouble(1));
    }

    @Override
    public Class<Point> userClass() {
      return Point.class;
    }
  }

  @Test
  void userTypesAndColumnsOfNoTypeComeBack() {
    StructType schema =
        new StructType()
            .add("point", new PointType())
            .add("none", DataTypes.NullType)
            .add("nones", DataTypes.createArrayType(DataTypes.NullType));
    List<Row> points =
        List.of(
            RowFactory.create(new Point(1, 2), null, new Object[1]),
            RowFactory.create(null, null, null));
    Dataset<Row> table = spark.sql().createDataFrame(points, schema).coalesce(1);
    write(table).save(path);

    assertThat(read().load(path).collectAsList()).isEqualTo(table.collectAsList());
    assertThat(read().load(path).select("point").first().<Point>getAs(0))
        .isEqualTo(new Point(1, 2));
  }

  @Test
  void splitsAndFiltersGiveEachRowOnce() {
    Dataset<Row> table =
        rows(70_000, "id", "nullif(pmod(hash(id), 100), 7) AS n", "'k' || id DIV 1000 AS k");
    write(table).option("rowGroupSize", "1k").option("compression", "zstd").save(path + "/part=x");
    spark.sql().conf().set(SPLIT, 15_000);
    spark.sql().conf().set(BATCHES, false);
    Dataset<Row> back = read().load(path).drop("part");

    assertThat(back.rdd().getNumPartitions()).isGreaterThan(2);
    assertThat(json(read().load(path).where("n > 5").groupBy("part").count()))
        .containsExactly("{'part':'x','count':" + table.where("n > 5").count() + "}");
    assertThat(back.count()).isEqualTo(70_000);
    for (String filter :
        List.of("true", "id = 50000 OR k LIKE 'k69%'", "n IS NULL AND id > 16383")) {
      String[] sums = {"count(*)", "sum(hash(*))"};
      assertThat(back.where(filter).selectExpr(sums).first())
          .as(filter)
          .isEqualTo(table.where(filter).selectExpr(sums).first());
    }
  }

  @Test
  void saveModesAndPartitionsAreSparks() {
    write(rows(4, "id", "nullif(id % 3, 2) AS day")).partitionBy("day").save(path);
    assertThatThrownBy(() -> write(rows(1, "id")).save(path))
        .hasMessageContaining("already exists");
    write(rows(1, "9L AS id", "7 AS day")).partitionBy("day").mode("append").save(path);
    write(rows(1, "8L AS id", "0 AS day"))
        .partitionBy("day")
        .option("partitionOverwriteMode", "dynamic")
        .mode("overwrite")
        .save(path);

    assertThat(json(sql("SELECT * FROM sheaf.`" + path + "`")))
        .containsExactly("{'id':1,'day':1}", "{'id':2}", "{'id':8,'day':0}", "{'id':9,'day':7}");
    assertThat(read().load(path).inputFiles()).hasSize(4);
    spark.sql().conf().set(BATCHES, false);
    assertThat(
            read()
                .load(path)
                .where("day = 7")
                .selectExpr("day", "id", "_metadata.file_path")
                .first()
                .mkString(" "))
        .startsWith("7 9 file:")
        .endsWith(".sheaf");
    assertThatThrownBy(() -> write(rows(1, "id")).option("compression", "gzip").save(path + "2"))
        .hasMessageContaining("lz4 or zstd");
  }

  record Event(LocalDate day) {}

  /** Spark hands a filter a {@code java.sql.Date}, whose calendar lacks this day. */
  @Test
  void tablesOfTheCatalogTakeInsertsAndKeepEveryDay() throws IOException {
    Files.createDirectory(Path.of(path));
    ObjectFile.at(Path.of(path, "objects")).write(List.of(new Event(LocalDate.of(1582, 10, 10))));
    sql("CREATE TABLE events USING sheaf LOCATION '" + path + "'");
    sql("INSERT INTO events VALUES (DATE '1582-10-10'), (DATE '1582-10-15')");
    sql("CREATE TABLE copy USING sheaf PARTITIONED BY (part) AS SELECT day, 1 AS part FROM events");

    for (String table : List.of("events", "copy")) {
      assertThat(sql("SELECT * FROM " + table + " WHERE day = DATE '1582-10-10'").count())
          .isEqualTo(2);
      sql("DROP TABLE " + table);
    }
  }

  @Test
  void streamsWriteAndRead() throws Exception {
    String input = folder.resolve("input").toString();
    for (int round = 1; round <= 2; round++) {
      write(rows(1, round + " AS n")).mode("append").save(input);
      spark
          .sql()
          .readStream()
          .format("sheaf")
          .schema("n int")
          .load(input)
          .writeStream()
          .format("sheaf")
          .option("checkpointLocation", folder.resolve("progress").toString())
          .trigger(Trigger.AvailableNow())
          .start(path)
          .awaitTermination();
    }

    assertThat(json(read().load(path))).containsExactly("{'n':1}", "{'n':2}");
  }

  @Test
  void optionsChooseTheFilesAndPassOverDamage() throws IOException {
    write(rows(1, "1 AS n")).save(path);
    Path old = Files.move(files().get(0), Path.of(path, "old.sheaf"));
    Files.setLastModifiedTime(old, FileTime.fromMillis(0));
    write(rows(1, "2 AS n")).mode("append").save(path);

    assertThat(json(read().option("pathGlobFilter", "old*").load(path))).containsExactly("{'n':1}");
    assertThat(json(read().option("modifiedAfter", "2000-01-01T00:00:00").load(path)))
        .containsExactly("{'n':2}");

    byte[] bytes = Files.readAllBytes(old);
    bytes[Long.BYTES] ^= 1;
    Files.write(old, bytes);
    assertThatThrownBy(() -> json(read().load(path)))
        .hasStackTraceContaining("old.sheaf at offset 8: the page's checksum does not match");
    Files.write(Path.of(path, "emptied.sheaf"), new byte[0]);
    assertThatThrownBy(() -> read().load(path)).hasMessageContainingAll("emptied.sheaf", "cut off");
    assertThat(json(read().option("ignoreCorruptFiles", true).load(path)))
        .containsExactly("{'n':2}");
  }

  @Test
  void nothingIsStillATable() throws IOException {
    write(rows(3, "id", "array(id) AS ids").where("id < 0")).save(path);
    Files.createFile(Path.of(path, "a_$folder$"));
    String noObjects = folder.resolve("objects").toString();
    SheafFiles.save(spark.orders(0), noObjects);
    Files.createFile(Path.of(noObjects, "a_$folder$"));
    String noFiles = Files.createDirectory(folder.resolve("empty")).toString();

    assertThat(read().load(path, noObjects).schema().catalogString())
        .isEqualTo("struct<id:bigint,ids:array<bigint>>");
    for (String each : List.of(path, noObjects, noFiles)) {
      assertThat(read().schema("id long").load(each).collectAsList()).isEmpty();
    }
    assertThat(SheafFiles.read(spark.context(), noObjects, Order.class).count()).isZero();
    assertThatThrownBy(() -> SheafFiles.read(spark.context(), path, Order.class).count())
        .hasMessageContaining("this is a table file");
  }

  @Test
  void aSchemaMayGrowAndWiden() {
    String price = "cast(-1.5 AS DECIMAL(5, 1)) AS price";
    write(rows(1, "1 AS id", price, "float(0.5) AS f", "array(named_struct('a', 1), NULL) AS s"))
        .save(path);
    write(rows(1, "2 AS id", "'new' AS added", "array(named_struct('b', 'x', 'a', 2)) AS s"))
        .mode("append")
        .save(path);

    assertThat(json(read().option("mergeSchema", true).load(path).selectExpr("id", "added", "s.b")))
        .containsExactly("{'id':1,'b':[null,null]}", "{'id':2,'added':'new','b':['x']}");
    assertThat(
            json(
                read()
                    .schema("ID long, price decimal(30, 2), f double, s array<struct<A: double>>")
                    .load(path)
                    .where("ID < 2")))
        .containsExactly("{'ID':1,'price':-1.50,'f':0.5,'s':[{'A':1.0},null]}");
    assertThatThrownBy(() -> read().schema("id short").load(path).collectAsList())
        .hasStackTraceContaining("The schema has id as short, but the file has int");
  }

  @Test
  void aQueryReadsOnlyTheFieldsThatItUses() {
    Dataset<Row> table =
        rows(
            60,
            "id",
            "IF(id % 5 = 0, NULL, named_struct('a', id, 'in', IF(id % 3 = 0, NULL,"
                + " named_struct('x', nullif(id, 7), 'y', string(id))), 'b', -id)) AS s",
            "IF(id % 4 = 0, NULL, array(named_struct('p', id, 'q', 'q' || id), NULL)) AS items",
            "map(named_struct('k', id, 'l', 1), named_struct('v', id / 2, 'w', array(id))) AS m",
            "id % 2 AS part");
    write(table).partitionBy("part").save(path);
    Dataset<Row> back = read().load(path);

    for (UnaryOperator<Dataset<Row>> query :
        List.<UnaryOperator<Dataset<Row>>>of(
            all -> all.where("id > 50 AND part = 1").selectExpr("S.B", "s.in.y", "items.q"),
            all -> all.where("s.in.x IS NULL AND s IS NOT NULL").selectExpr("s.a", "s.in IS NULL"),
            all -> all.selectExpr("map_keys(m).l AS l", "map_values(m)[0].w AS w", "items[0].p p"),
            all -> all.where("s.a > 30").selectExpr("s", "explode(items.q)"),
            all -> all.as("l").join(all.as("r"), expr("l.s.a = -r.s.b")).select("r.s.in.y"))) {
      assertThat(json(query.apply(back))).isNotEmpty().isEqualTo(json(query.apply(table)));
    }
    Dataset<Row> few = back.selectExpr("s.in.y", "items.p", "_metadata.file_name");
    FileSourceScanExec scan =
        (FileSourceScanExec) few.queryExecution().sparkPlan().collectLeaves().head();
    assertThat(scan.requiredSchema().catalogString())
        .isEqualTo("struct<s:struct<in:struct<y:string>>,items:array<struct<p:bigint>>>");
    assertThat(few.first().getString(2)).endsWith(".sheaf");
  }

  @Test
  void prunedFieldsAreFoundByNameAsStructsChange() {
    write(rows(1, "0 AS id", "named_struct('a', 1, 'gone', 2) s", "array(named_struct('p', 3)) l"))
        .save(path);
    write(rows(1, "1 AS id", "named_struct('b', 'x', 'A', 4L) s", "array(named_struct('q', 5)) l"))
        .mode("append")
        .save(path);
    write(rows(1, "2 AS id")).mode("append").save(path);
    Dataset<Row> back =
        read()
            .schema("id int, s struct<a: long, b: string>, l array<struct<p: int, q: int>>")
            .load(path);

    assertThat(back.selectExpr("id", "s.a", "l.q").collectAsList())
        .map(
            row ->
                row.getInt(0) + " " + row.get(1) + " " + (row.isNullAt(2) ? null : row.getList(2)))
        .containsExactlyInAnyOrder("0 1 [null]", "1 4 [5]", "2 null null");
    assertThat(back.where("s IS NOT NULL AND s.b IS NULL").select("id").collectAsList())
        .map(row -> row.getInt(0))
        .containsExactly(0);
  }

  @Test
  void repeatedStringsAreThoseOfTheirOwnBatch() {
    // Each batch has other strings in the same places, with another number of characters.
    String text =
        "elt(int(1 + id % 4), '', NULL, IF(id DIV 16384 = 1, 'é', 'ab'), string(id DIV 16384))";
    Dataset<Row> table = rows(40_000, "id", text + " AS t", "array(" + text + ") AS l");
    write(table).save(path);
    String digest = "sum(hash(id, t, length(t), l))";

    assertThat(read().load(path).selectExpr(digest).first())
        .isEqualTo(table.selectExpr(digest).first());
  }

  @Test
  void aFileOfTheFirstVersionGivesSingleFieldsToo() {
    List<List<String>> results = new ArrayList<>();
    for (String version : List.of("v1", "v2")) {
      Dataset<Row> sample =
          read().load("../../sheaf-store/src/test/samples/" + version + "/table.sheaf");
      results.add(json(sample.where("id % 1000 < 3").select("id", sample.columns()[10] + ".n")));
    }

    assertThat(results.get(0)).hasSize(60).isEqualTo(results.get(1));
  }

  @Test
  void aJoinStillPrunesPartitionsByTheFieldsOfAStruct() {
    write(rows(40, "id", "id % 4 AS part")).partitionBy("part").save(path);
    write(rows(4, "named_struct('part', id, 'name', string(id), 'unused', 1) AS s"))
        .save(path + "2");
    Dataset<Row> names = read().load(path + "2").where("s.name = '2'").select("s.part");
    Dataset<Row> joined = read().load(path).join(broadcast(names), "part");

    assertThat(joined.collectAsList()).hasSize(10);
    assertThat(joined.queryExecution().executedPlan().toString()).contains("ReusedExchange");
  }

  @Test
  void manyRowsInFewBytesAreNotBroadcast() throws IOException {
    write(rows(3_000_000, "id")).save(path);
    Dataset<Row> ids = read().load(path);

    assertThat(Files.size(files().get(0))).isLessThan(1 << 20);
    assertThat(ids.join(ids, "id").queryExecution().executedPlan().toString())
        .contains("SortMergeJoin");
  }

  @Test
  void filesAreOpenedAsTheCallersUser() throws Exception {
    SheafFiles.save(spark.orders(100), path);
    PrivilegedExceptionAction<Dataset<Row>> load = () -> read().load("store:" + path);
    load.run();
    ObjectStore.reset();
    UserGroupInformation.createRemoteUser("guest").doAs(load);

    assertThat(ObjectStore.USERS).containsExactly("guest");
  }

  private static long gets(String format, String path, UnaryOperator<Dataset<Row>> query) {
    Dataset<Row> table = spark.sql().read().format(format).load("store:" + path);
    ObjectStore.reset();
    query.apply(table).selectExpr("sum(hash(*))").first();
    return ObjectStore.GETS.get();
  }

  @Test
  void anObjectStoreGetsFewRequestsForOnlyTheColumnsNeeded() throws IOException {
    Dataset<Row> table =
        rows(
            200_000,
            "id",
            "xxhash64(id) a",
            "hash(id) % 100 b",
            "struct(xxhash64(id, 1) x, id % 7 y) c");
    write(table).save(path);
    table.write().parquet(path + ".parquet");
    long size = Files.size(files().get(0));

    for (UnaryOperator<Dataset<Row>> query :
        List.<UnaryOperator<Dataset<Row>>>of(
            all -> all, all -> all.where("b = 7"), all -> all.select("id", "b", "c.y"))) {
      assertThat(gets("sheaf", path, query))
          .isBetween(2L, 2 * gets("parquet", path + ".parquet", query));
    }
    gets("sheaf", path, all -> all.select("id", "b", "c.y"));
    assertThat(ObjectStore.BYTES.get()).isLessThan(size / 4);
    gets("sheaf", path, all -> all.where("id = 5"));
    assertThat(ObjectStore.BYTES.get()).isLessThan(size / 4);

    SheafFiles.save(spark.orders(200_000).coalesce(1), path + ".objects");
    assertThat(gets("sheaf", path + ".objects", all -> all.where("price < 5"))).isBetween(2L, 4L);
  }
}
