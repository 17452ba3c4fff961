package dev.sheaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.internal.column.BatchBuilder;
import dev.sheaf.spark.internal.column.ColumnTypes;
import dev.sheaf.store.ObjectFile;
import dev.sheaf.store.internal.column.ColumnPacker;
import dev.sheaf.store.internal.file.TableFileWriter;
import dev.sheaf.store.internal.packing.ByteStrings.Compressor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.types.variant.Variant;
import org.apache.spark.types.variant.VariantBuilder;
import org.apache.spark.unsafe.types.VariantVal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code cat} and {@code inspect} on table files, and {@code cat}'s CSV and count. */
@SuppressWarnings("UnusedVariable") // Sheaf reads the fields.
class TableCommandsTest {
  @TempDir Path dir;

  private record Note(int id, String text, Optional<DayOfWeek> day, List<String> tags) {}

  private List<String> run(String command, String... options) {
    List<String> arguments = new ArrayList<>(List.of(command, dir.toString()));
    arguments.addAll(List.of(options));
    StringWriter out = new StringWriter();
    int status =
        Main.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(out))
            .execute(arguments.toArray(String[]::new));
    assertThat(status).as(out.toString()).isZero();
    return out.toString().replace('"', '`').lines().toList();
  }

  private void write(String folder, String columns, Row... rows) throws IOException {
    StructType schema = StructType.fromDDL(columns);
    BatchBuilder batch = new BatchBuilder(schema);
    for (Row row : rows) {
      batch.add((InternalRow) CatalystTypeConverters.createToCatalystConverter(schema).apply(row));
    }
    Path path = Files.createDirectories(dir.resolve(folder)).resolve("part.sheaf");
    try (OutputStream out = Files.newOutputStream(path)) {
      TableFileWriter file =
          new TableFileWriter(out, ColumnTypes.of(schema), "", new ColumnPacker(Compressor.LZ4), 1);
      file.write(rows.length, batch.columns());
      file.finish();
    }
  }

  @Test
  void aTableShowsItsColumnsAndThoseOfItsFolders() throws IOException {
    Variant json = VariantBuilder.parseJson("{\"a\": [1]}", false);
    write(
        "city=a%2Fb",
        "id int, price decimal(9, 2), items array<struct<n: int>>, counts map<string, int>,"
            + " pause interval day to second, extra variant",
        RowFactory.create(
            1,
            new BigDecimal("1.50"),
            List.of(RowFactory.create(7)),
            Map.of("k", 2),
            Duration.ofMinutes(1),
            new VariantVal(json.getValue(), json.getMetadata())));
    write(
        "city=__HIVE_DEFAULT_PARTITION__", "id long", RowFactory.create(2L), RowFactory.create(3L));

    assertThat(run("cat"))
        .containsExactly(
            "{`id`:2,`city`:null}",
            "{`id`:3,`city`:null}",
            "{`id`:1,`price`:1.50,`items`:[{`n`:7}],`counts`:{`k`:2},`pause`:`PT1M`,"
                + "`extra`:`{\\`a\\`:[1]}`,`city`:`a/b`}");
    assertThat(
            run(
                "cat",
                "--where",
                "items[0].n = 7 OR id = 3",
                "--select",
                "id, city, price",
                "--csv"))
        .containsExactly("`id`,`city`,`price`", "3,,", "1,`a/b`,1.50");
    assertThat(run("cat", "--count")).containsExactly("3");
    assertThat(run("cat", "--count", "--where", "city IS NULL")).containsExactly("2");
    assertThat(String.join("\n", run("inspect")))
        .startsWith("3 rows in 2 row groups of 2 table files")
        .containsPattern("items +array<struct<n:int>> +0 ");
  }

  @Test
  void csvKeepsTextAsText() throws IOException {
    ObjectFile.at(dir.resolve("notes"))
        .write(
            List.of(
                new Note(-1, "=1+1", Optional.of(DayOfWeek.MONDAY), List.of("a,\"b")),
                new Note(2, " @x\ny", Optional.empty(), null),
                new Note(3, "", Optional.empty(), null)));

    assertThat(run("cat", "--csv"))
        .containsExactly(
            "`id`,`text`,`day`,`tags`",
            "-1,`'=1+1`,`MONDAY`,`[``a,\\``b``]`",
            "2,`' @x",
            "y`,,",
            "3,``,,");
    assertThat(run("cat", "--csv", "--select", "id AS `-id`", "--limit", "1"))
        .containsExactly("`'-id`", "-1");
    assertThat(run("cat", "--count", "--where", "id > 0")).containsExactly("2");
    assertThat(run("cat", "--count", "--limit", "1")).containsExactly("1");
  }
}
