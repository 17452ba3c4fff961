package dev.sheaf.cli.files;

import dev.sheaf.cli.input.InputException;
import dev.sheaf.internal.ClassFreeReading;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.syntax.SyntaxParser;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.store.internal.file.FileReader;
import dev.sheaf.store.internal.file.ObjectFileReader;
import dev.sheaf.store.internal.file.TableFileReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code sheaf cat}. */
@Command(
    name = "cat",
    description = "Print the records of object files or table files, as JSON Lines or CSV.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  sheaf cat orders.sheaf | head",
      "  sheaf cat orders/ --csv > orders.csv",
      "  sheaf cat orders/ --where \"price > 100\" --count",
      "  sheaf cat orders/ --where \"status = 'OPEN'\" --select \"id, price * 2 AS twice\" --limit 9"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CatCommand implements Callable<Integer> {
  /** How often to check that the output is still open. Each check flushes it. */
  private static final int RECORDS_PER_CHECK = 256;

  @Spec CommandSpec spec;
  @Mixin FileArguments arguments;

  @Option(names = "--classes", description = "Give each object's class, as \"@class\".")
  boolean classes;

  @Option(
      names = "--where",
      paramLabel = "CONDITION",
      description = "Print only the records for which an SQL expression is true.")
  @Nullable String where;

  @Option(
      names = "--select",
      paramLabel = "LIST",
      description = "Print these SQL expressions, separated by commas, in place of each record.")
  @Nullable String select;

  @Option(names = "--limit", paramLabel = "N", description = "Stop after this many records.")
  long limit = Long.MAX_VALUE;

  @Option(names = "--count", description = "Print only how many records there are.")
  boolean count;

  @Option(names = "--csv", description = "Print CSV with a header. Nested values are JSON.")
  boolean csv;

  private final ClassFreeReading reading = new ClassFreeReading();

  @Override
  public Integer call() throws InputException, IOException {
    if (limit < 0) {
      throw new ParameterException(spec.commandLine(), "--limit cannot be negative");
    } else if (count && (csv || select != null)) {
      throw new ParameterException(spec.commandLine(), "--count cannot go with --csv or --select");
    }
    List<StoredFile> files = arguments.files();
    PrintWriter out = spec.commandLine().getOut();
    CatQuery query = query(files);
    if (count) {
      out.println(
          query == null || where == null
              ? Math.min(limit, FileArguments.count(files))
              : forEach(files, query, null));
      out.flush();
    } else if (query != null) {
      try (Printer printer =
          csv ? new CsvLines(out, query.fields(), classes) : new JsonLines(out, classes)) {
        forEach(files, query, printer);
      }
    }
    return 0;
  }

  /** Returns null for object files without a record, which have no columns to name. */
  private @Nullable CatQuery query(List<StoredFile> files) throws IOException {
    if (where == null && select == null && !csv) {
      return new CatQuery(Slot.of(SqlType.Scalar.OBJECT, true), null, null);
    }
    Slot row = FileArguments.schemaOf(files);
    if (!(row.type() instanceof SqlType.Struct) && FileArguments.count(files) == 0) {
      return null;
    }
    try {
      return new CatQuery(
          row,
          where,
          count ? List.of() : select == null ? null : SyntaxParser.parseSelectList(select));
    } catch (ExpressionException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage());
    }
  }

  /** Goes through the records that pass, up to the limit, and returns their number. */
  private long forEach(List<StoredFile> files, CatQuery query, @Nullable Printer printer)
      throws IOException {
    long done = 0;
    for (int i = 0; i < files.size() && done < limit; i++) {
      try (FileReader file = files.get(i).open()) {
        Iterator<Object> records = recordsOf(file, files.get(i), query);
        while (done < limit && records.hasNext()) {
          Object record = records.next();
          if (printer != null) {
            printer.write(query.result(record));
          }
          if (++done % RECORDS_PER_CHECK == 0 && spec.commandLine().getOut().checkError()) {
            return done; // Main says why, and sets the status.
          }
        }
      }
    }
    return done;
  }

  private Iterator<Object> recordsOf(FileReader file, StoredFile stored, CatQuery query) {
    if (file instanceof TableFileReader table) {
      return new TableRecords(table, stored.partition(), query);
    }
    ObjectFileReader objects = (ObjectFileReader) file;
    return objects.read(objects.blocks(), Object.class, query.scanFilter(), reading::open);
  }
}
