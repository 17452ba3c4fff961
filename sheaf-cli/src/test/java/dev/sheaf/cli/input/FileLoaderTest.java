package dev.sheaf.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileLoaderTest {
  private static final String CSV = "city,id,price\nZürich,1,2.5\nOslo,2,1200.25\n";
  private static final String FIRST = "{\"city\":\"Zürich\",\"id\":1,\"price\":2.5}";
  private static final String SECOND = "{\"city\":\"Oslo\",\"id\":2,\"price\":1200.25}";

  @TempDir static Path scratch;
  private static JavaSparkContext context;
  private static SparkSession spark;

  @TempDir Path dir;
  private FileLoader loader = new FileLoader(UTF_8, new HeapBudget(1 << 20), scratch);

  @BeforeAll
  static void startSpark() {
    context = LocalSpark.start(Contender.JAVA, scratch);
    spark = FileLoader.session(context);
  }

  @AfterAll
  static void stopSpark() {
    context.close();
  }

  static Stream<Arguments> sameTable() throws IOException {
    return Stream.of(
        text("clean.csv", CSV),
        text("bom and crlf.csv", "\ufeff" + CSV.replace("\n", "\r\n")),
        text("mixed ends.csv", CSV.replaceFirst("\n", "\r\n")),
        text("trailing.csv", CSV.replace("\n", ",\n")),
        text("cr.csv", CSV.replace('\n', '\r')),
        arguments("utf-16.txt", ("\ufeff" + CSV.replace(',', '\t')).getBytes(UTF_16LE)),
        text("decimal commas.csv", "city;id;price\nZürich;1;2,5\nOslo;2;1.200,25"),
        text("thousands.csv", CSV.replace("1200.25", "\"1,200.25\"")),
        text("title.csv", "Prices, by city\n\n" + CSV + "\nSource: a survey\n"),
        text("padded title.csv", "Prices,,\n,,\n" + CSV + ",,\n"),
        text("sep.csv", "sep=|\n" + CSV.replace(',', '|')),
        text("_[a]*{b,c}?:%20.csv", CSV),
        arguments("table.csv.gz", gzip(CSV)),
        text("lines.jsonl", FIRST + "\n\n" + SECOND + "\n"),
        text("array.json", "\ufeff[\r\n" + FIRST.replace(",", ",\r\n") + ",\r\n" + SECOND + "]"),
        text(
            "columns.json",
            """
            {"city":{"0":"Zürich","1":"Oslo"},"id":{"0":1,"1":2},"price":{"0":2.5,"1":1200.25}}"""),
        text(
            "labelled columns.json",
            """
            {"city":{"z":"Zürich","o":"Oslo"},"id":{"z":1,"o":2},"price":{"z":2.5,"o":1200.25}}"""),
        text("index.json", "{\"0\":" + FIRST + ",\"1\":" + SECOND + "}"),
        text("labelled index.json", "{\"z\":" + FIRST + ",\"o\":" + SECOND + "}"),
        text(
            "split.json",
            """
            {"columns":["city","id","price"],"index":[0,1],"data":[["Zürich",1,2.5],["Oslo",2,1200.25]]}"""),
        text("document", "{\"tags\":[{},{}],\"data\":{\"items\":[" + FIRST + "," + SECOND + "]}}"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void sameTable(String name, byte[] bytes) throws Exception {
    Input input = load(Files.write(dir.resolve(name), bytes));

    assertThat(input.schema()).containsSubsequence(" city: string", " id: ", " price: double");
    assertThat(rows(input))
        .map(Row::toString)
        .containsExactly("[Zürich,1,2.5]", "[Oslo,2,1200.25]");
  }

  static Stream<Arguments> refused() throws IOException {
    return Stream.of(
        arguments("empty.csv", new byte[0], "is empty"),
        arguments("blank.json", utf8("\ufeff \n"), "is empty"),
        arguments("header.csv", utf8("a,b\n"), "holds no records"),
        arguments("none.json", utf8("[]"), "holds no records"),
        arguments("book.csv", new byte[] {'P', 'K', 3, 4, 0, 0, -1}, "holds binary data"),
        arguments("latin.csv", CSV.getBytes(ISO_8859_1), "--encoding"),
        arguments("cut.csv.gz", Arrays.copyOf(gzip(CSV), 30), "is cut short"),
        arguments("cut.parquet", utf8("PAR1 and no more"), "is not a complete Parquet file"),
        arguments("wide.csv", utf8(CSV + "\nRome,3,4,5\n"), "line 5 has 4 fields"),
        arguments("all wide.csv", utf8("id,note\n1,a,b\n2,c,d\n"), "line 2 has 3 fields"),
        arguments("quote.csv", utf8(CSV + "\"Rome,3,4\nBern,4,5\n"), "line 4 opens a quote"),
        arguments("bad.jsonl", utf8(FIRST + "\n{\"id\":}\n"), "line 2 is not valid JSON"),
        arguments("cut.json", utf8("[" + FIRST), "line 1 is not valid JSON"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void refused(String name, byte[] bytes, String cause) throws IOException {
    Path file = Files.write(dir.resolve(name), bytes);

    assertThatThrownBy(() -> load(file))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(file + ": ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
  }

  @Test
  void quotedCellsKeepTheirContent() throws Exception {
    Input input =
        load(write("a.csv", "id,text\r\n1,\"two\r\nlines, \"\"quoted\"\"\"\r\n2,#C:\\\r\n3,\r\n"));

    assertThat(rows(input))
        .map(row -> row.get(1))
        .containsExactly("two\nlines, \"quoted\"", "#C:\\", null);
  }

  @ParameterizedTest
  @CsvSource({"true, 1, \\", "false, 1, \\", "true, 6, \\", "false, 6, \\", "true, 1, \""})
  void readsCsvAsSparkWritesIt(boolean header, int parts, String escape) throws Exception {
    List<String> notes =
        List.of(
            "said \"go, now\" twice",
            "\"",
            "a,C:\\",
            "{\"k\":\"a\\\",\\\"b\"}",
            "two\n\"lines\"",
            "C:\\");
    List<Row> written =
        IntStream.range(0, notes.size())
            .mapToObj(i -> RowFactory.create(i, notes.get(i), 3 * i))
            .toList();
    Path folder = dir.resolve("written");
    spark
        .createDataFrame(
            context.parallelize(written, parts), StructType.fromDDL("id int, note string, n int"))
        .write()
        .option("header", header)
        .option("escape", escape)
        .csv(folder.toString());

    Input input = load(folder);

    assertThat(rows(input)).isEqualTo(written);
    assertThat(input.schema()).contains(header ? "note: string" : "_c1: string");
  }

  @Test
  void aLargeFileOfEscapedQuotesMayBeCutWithinACell() throws Exception {
    String note = "\"a, b\" " + "x".repeat(2000);
    String line = "1,\"" + note.replace("\"", "\\\"") + "\",2\n";

    assertThat(rows(load(write("a.csv", "id,note,n\n" + line.repeat(200)))))
        .containsOnly(RowFactory.create(1, note, 2));
  }

  @Test
  void aNamedEncodingIsUsed() throws Exception {
    loader = new FileLoader(ISO_8859_1, loader.budget(), scratch);

    Input input = load(Files.write(dir.resolve("a.csv"), CSV.getBytes(ISO_8859_1)));

    assertThat(rows(input).get(0).getString(0)).isEqualTo("Zürich");
  }

  @Test
  void ambiguousNumbersStayTextAndSaySo() throws Exception {
    Input input = load(write("a.csv", "id;amount\n1;1,234\n2;5,678\n"));

    assertThat(rows(input).get(0).get(1)).isEqualTo("1,234");
    assertThat(input.notes()).anyMatch(note -> note.contains("\"amount\" stays text"));
  }

  @Test
  void ambiguousNumbersFollowTheOtherColumns() throws Exception {
    for (String saved : List.of("1.200;2,5;0,125\n35.000;1;1", "1,200;2.5;0.125\n35,000;1;1")) {
      assertThat(rows(load(write("a.csv", "amount;price;share\n" + saved))))
          .map(Row::toString)
          .containsExactly("[1200,2.5,0.125]", "[35000,1.0,1.0]");
    }
    assertThat(load(write("a.csv", "id;amount\n1;1.200\n")).notes())
        .anyMatch(note -> note.contains("could mark thousands"));
  }

  @Test
  void aRecordBeyondTheBudgetNamesTheRemedy() throws IOException {
    Path file = write("a.csv", "id,text\n1," + "x".repeat(1 << 20) + "\n");
    assertThatThrownBy(() -> load(file)).hasMessageEndingWith("raise --size");
  }

  @Test
  void aTableWithoutHeaderKeepsItsFirstRow() throws Exception {
    assertThat(rows(load(write("a.csv", "Oslo,1\nBern,2\n"))))
        .map(Row::toString)
        .containsExactly("[Oslo,1]", "[Bern,2]");
  }

  @Test
  void textPartsAreJoined() throws Exception {
    write("part-0.csv", CSV);
    write("part-1.csv", CSV);
    write("_SUCCESS", "done");

    assertThat(rows(load(dir))).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void columnarPartsBecomeRowsOfJavaValues(String format) throws Exception {
    Path parts = dir.resolve("parts");
    spark
        .range(0, 4, 1, 2)
        .selectExpr(
            "id", "X'0102' AS bytes", "array(named_struct('a', id)) AS list", "map('k', id) AS map")
        .write()
        .format(format)
        .save(parts.toString());

    List<Row> rows = rows(load(Files.move(parts, dir.resolve("my [parts]*"))));

    assertThat(rows).map(row -> row.getLong(0)).containsExactlyInAnyOrder(0L, 1L, 2L, 3L);
    Row row = rows.get(0);
    assertThat(row.schema()).isNull();
    assertThat(row.get(1)).isEqualTo(new byte[] {1, 2});
    assertThat(((Row) ((List<?>) row.get(2)).get(0)).schema()).isNull();
    assertThat(row.get(3)).isEqualTo(Map.of("k", row.getLong(0)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "json"})
  void aLargeFileIsCutAfterAWholeRecord(String kind) throws Exception {
    List<Integer> ids = IntStream.range(100_000, 130_000).boxed().toList();
    String objects = ids.stream().map(id -> "{\"id\":" + id + "}").collect(joining("\n"));
    String content =
        switch (kind) {
          case "csv" -> ids.stream().map(String::valueOf).collect(joining("\n", "id\n", ""));
          case "jsonl" -> objects;
          default -> "{\"items\":[" + objects.replace('\n', ',') + "]}";
        };

    Input input = load(write("large." + kind, content));

    int size = input.source().size();
    assertThat(size).isBetween(1_000, 20_000);
    assertThat(rows(input))
        .map(row -> ((Number) row.get(0)).intValue())
        .isEqualTo(ids.subList(0, size));
    assertThat(input.repeats()).isOne();
    assertThat(input.notes()).anyMatch(note -> note.startsWith("Only the first"));
  }

  @Test
  void aGeoJsonDocumentGivesItsFeatures() throws Exception {
    Path file = Path.of("../../shared/data/earthquakes.json");
    assumeTrue(Files.exists(file), "../shared/data is absent");
    loader = new FileLoader(UTF_8, new HeapBudget(64 << 20), scratch);

    Input input = load(file);

    assertThat(input.source().size()).isEqualTo(1707);
    assertThat(input.schema()).contains("coordinates: array", "mag: double");
    assertThat(input.repeats()).isGreaterThan(1);
  }

  private Input load(Path file) throws Exception {
    return loader.read(file, loader.stage(file), spark);
  }

  private Path write(String name, String content) throws IOException {
    return Files.writeString(dir.resolve(name), content);
  }

  private static List<Row> rows(Input input) {
    return Arrays.stream(input.source().build(0, input.source().size()))
        .map(Row.class::cast)
        .toList();
  }

  private static Arguments text(String name, String content) {
    return arguments(name, utf8(content));
  }

  private static byte[] utf8(String content) {
    return content.getBytes(UTF_8);
  }

  private static byte[] gzip(String content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(utf8(content));
    }
    return bytes.toByteArray();
  }
}
