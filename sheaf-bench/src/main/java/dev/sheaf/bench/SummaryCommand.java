package dev.sheaf.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Derives the manual's summaries from its full tables, so that no figure is copied by hand. */
@Command(name = "summary", description = "Sum up the tables of a page. It measures nothing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SummaryCommand implements Callable<Integer> {
  /**
   * One row of the summary.
   *
   * @param table a pattern for {@link ResultTable#find}
   * @param column how the heading of the column with Sheaf's speed ends
   */
  private record Entry(String work, String peer, String table, String column) {
    Entry(String work, String peer, String table) {
      this(work, peer, table, "speed vs " + peer);
    }
  }

  private static final List<Entry> JOBS =
      List.of(
          new Entry("DataFrame `repartition`", "Spark", "^queries.*: Repartition"),
          new Entry("Joins, windows, sorts and aggregations", "Spark", "^queries.*: Operators"),
          new Entry("TPC-H's seven queries that shuffle most", "Spark", "^queries.*: TPC-H"),
          new Entry("RDD shuffle into 16 partitions", "Kryo", "^jobs.*: Shuffle into 16 "),
          new Entry("RDD shuffle into 400 partitions", "Kryo", "^jobs.*: Shuffle into 400 "),
          new Entry("Serialized RDD cache and three scans", "Kryo", "^jobs.*: Serialized cache"),
          new Entry("Building `df.cache()`", "Spark", "^cache.*: Building"),
          new Entry("Scanning all its columns", "Spark", "^cache.*: Scanning all columns,"),
          new Entry("Writing a DataFrame to files", "Parquet", "^source.*: Writing"),
          new Entry("Reading all their columns", "Parquet", "^source.*: Reading", "all columns"));

  private static final List<Entry> OTHERS =
      List.of(
          new Entry("Reading a few of them", "Parquet", "^source.*: Reading", "a few columns"),
          new Entry("Reading with a 1% filter", "Parquet", "^source.*: Reading", "a 1% filter"),
          new Entry("Shuffling rows that suit LZ4", "Spark", "^queries.*: Rows that suit"),
          new Entry("RDD shuffle into 5,000 partitions", "Kryo", "^jobs.*: Shuffle into 5000 "),
          new Entry("A Dataset's typed `map` and shuffle", "Encoders.kryo", "^encoders"),
          new Entry("A large broadcast or task result", "Kryo", "^large"),
          new Entry("Streams of Scala's and Spark's types", "Kryo", "^types"),
          new Entry("Records that do not suit columns", "Kryo", "^outliers"),
          new Entry("A trivial job in a cold JVM", "Kryo", "^cold"),
          new Entry("Saving and reading object files", "Java", "^files"),
          new Entry(
              "An object file with a 1% filter",
              "reading it all", "^scans.*: Reading a file", "then test"),
          new Entry("Long streams of table rows and events", "Fory", "^streams"),
          new Entry("Streams of boxes, collections and text", "Fory", "^blocks.*: Blocks of 2000,"),
          new Entry("Blocks of 50 records", "Fory", "^blocks.*: Blocks of 50,"),
          new Entry("Blocks of 5 records", "Fory", "^blocks.*: Blocks of 5,"),
          new Entry("200 streams written in turns", "Fory", "^partitions"),
          new Entry("One object at a time", "Fory", "^values"),
          new Entry("A deep copy", "Fory", "^copy"),
          new Entry("A compiled SQL expression", "lambda", "^expressions.*: Evaluating"));

  @Spec CommandSpec spec;

  @Option(names = "--page", description = "The page with the tables. Default: ${DEFAULT-VALUE}.")
  Path page = Path.of("docs/benchmarks.md");

  @Option(names = "--brief", description = "Only the main Spark jobs, without ranges or links.")
  boolean brief;

  @Override
  public Integer call() throws IOException {
    MarkdownTable summary =
        new MarkdownTable(
            brief
                ? List.of("work", "beside", "speed", "bytes", "beside zstd: speed", "bytes")
                : List.of(
                    "work", "beside", "speed", "range", "bytes", "beside zstd: speed", "bytes"));
    for (Entry entry : brief ? JOBS : Stream.concat(JOBS.stream(), OTHERS.stream()).toList()) {
      summary.add(row(entry, ResultTable.find(page, entry.table())));
    }
    PrintWriter out = spec.commandLine().getOut();
    out.print(summary);
    out.flush();
    return 0;
  }

  private List<String> row(Entry entry, ResultTable table) {
    int speed = table.column(entry.column());
    if (speed < 0) {
      throw new IllegalArgumentException(entry.table() + " has no column " + entry.column());
    }
    List<String> row = new ArrayList<>();
    row.add(brief ? entry.work() : link(entry.work(), table));
    row.add(entry.peer());
    row.add(mean(table, speed));
    if (!brief) {
      List<Double> speeds = table.ratios(speed);
      row.add("%.2f-%.2f".formatted(Collections.min(speeds), Collections.max(speeds)));
    }
    row.add(bytesAfter(table, speed));
    int zstd = table.column("speed vs zstd");
    row.add(zstd < 0 ? "" : mean(table, zstd));
    row.add(zstd < 0 ? "" : bytesAfter(table, zstd));
    return row;
  }

  private String link(String text, ResultTable table) {
    String anchor =
        table.section().toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    return "[%s](%s#%s)".formatted(text, page.getFileName(), anchor);
  }

  /** The mean ratio of bytes that stands next to a column of speeds, or nothing if none does. */
  private static String bytesAfter(ResultTable table, int speed) {
    int next = speed + 1;
    return next < table.header().size() && table.header().get(next).startsWith("bytes vs")
        ? mean(table, next)
        : "";
  }

  private static String mean(ResultTable table, int column) {
    return "%.2fx".formatted(table.ratios(column).get(table.rows().size() - 1));
  }
}
