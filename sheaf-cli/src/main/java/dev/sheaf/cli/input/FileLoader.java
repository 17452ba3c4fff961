package dev.sheaf.cli.input;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.records.RecordSource;
import dev.sheaf.cli.records.RowTable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Loads CSV, JSON, Parquet or ORC, from a file or a directory of parts, through Spark's readers.
 *
 * @param encoding the encoding of text that has no byte order mark
 * @param budget how much to load
 * @param scratch a directory for temporary files
 */
public record FileLoader(Charset encoding, HeapBudget budget, Path scratch) {
  private static final String ROW_FORM =
      "Records are Spark Rows that carry no schema, since Kryo would write one with every row.";

  /** Loads the file in a Spark context of its own, which starts only once the file looks usable. */
  public Input load(Path file) throws InputException {
    try {
      StagedInput staged = stage(file);
      try (JavaSparkContext context = LocalSpark.start(Contender.JAVA, scratch)) {
        return read(file, staged, session(context));
      }
    } catch (InputException e) {
      throw e;
    } catch (AccessDeniedException e) {
      throw new InputException(Path.of(e.getFile()), "permission denied", e);
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      throw new InputException(file, "cannot be read: " + ExceptionUtils.getRootCauseMessage(e), e);
    }
  }

  StagedInput stage(Path file) throws IOException, InputException {
    return new InputStager(encoding, budget.characters(), scratch).stage(file);
  }

  static SparkSession session(JavaSparkContext context) {
    SparkSession session = LocalSpark.session(context);
    // pandas writes timestamps in nanoseconds.
    session.conf().set("spark.sql.legacy.parquet.nanosAsLong", true);
    return session;
  }

  Input read(Path file, StagedInput staged, SparkSession spark) throws InputException {
    Format format = staged.format();
    Dataset<Row> table =
        spark
            .read()
            .format(format.sparkName())
            .options(format.options())
            .load(staged.path().toString());
    List<Row> rows = table.takeAsList(HeapBudget.SAMPLE);
    if (rows.isEmpty() || table.schema().isEmpty()) {
      throw InputException.noRecords(file, staged.truncated());
    }
    int wanted = budget.records(RecordSource.of(rows, PlainRows::copy));
    if (rows.size() == HeapBudget.SAMPLE) {
      rows = table.takeAsList(wanted + 1);
    }
    boolean truncated = staged.truncated() || rows.size() > wanted;
    List<Row> kept = rows.subList(0, Math.min(wanted, rows.size()));
    StructType schema = table.schema();

    List<String> notes = new ArrayList<>(staged.notes());
    if (truncated) {
      notes.add(
          "Only the first %,d records are used; raise --size for more.".formatted(kept.size()));
    }
    notes.add(ROW_FORM);
    return new Input(
        file + " (" + format + ")",
        schema.treeString().replaceAll(" \\((nullable|\\w+Null) = \\w+\\)", ""),
        notes,
        RecordSource.of(kept, PlainRows::copy),
        () -> RowTable.encode(schema, kept.stream()),
        truncated ? 1 : wanted / kept.size());
  }
}
