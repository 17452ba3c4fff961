package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.expressions.Line;
import dev.sheaf.bench.expressions.SampleExpression;
import dev.sheaf.bench.scans.CatalystFilter;
import dev.sheaf.bench.scans.FrameFilter;
import dev.sheaf.bench.scans.RareRecords;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TempDirectory;
import dev.sheaf.sql.Expression;
import dev.sheaf.store.DeserializationStream;
import dev.sheaf.store.ObjectFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "scans",
    description = "Filters on frames, beside Catalyst; on files, beside reading every object.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ScansCommand implements Callable<Integer> {
  private static final String CATALYST = "Catalyst";
  private static final String READ_ALL = "read all, then test";
  private static final String SCAN = "scan";

  /** The tables that the command prints. */
  enum Work {
    FRAMES,
    FILES
  }

  @Spec CommandSpec spec;

  @Option(
      names = "--work",
      split = ",",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: both.")
  List<Work> work = List.of(Work.values());

  @Mixin QueryOptions options = new QueryOptions(100_000);
  @Mixin TimeLimit limit = new TimeLimit(20);

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    try (TempDirectory scratch = new TempDirectory()) {
      if (work.contains(Work.FRAMES)) {
        out.printf("%nA filter on data in memory, per row:%n%n%s", frames(scratch.path()));
      }
      if (work.contains(Work.FILES)) {
        out.printf("%nReading a file with a filter, per record:%n%n%s", files(scratch.path()));
      }
    }
    out.flush();
    return 0;
  }

  private MarkdownTable frames(Path folder) throws IOException {
    Line[] rows = Line.first(options.rows);
    Path file = folder.resolve("lines");
    ObjectFile.at(file).write(List.of(rows));
    FrameFilter frames = new FrameFilter(rows);
    Scoreboard scores = new Scoreboard();
    InterleavedTrials turns = new InterleavedTrials();
    try (JavaSparkContext spark = LocalSpark.start(Contender.KRYO, folder)) {
      SparkSession session = LocalSpark.session(spark);
      session.conf().set("spark.sql.session.timeZone", "UTC");
      SparkSession.setActiveSession(session);
      CatalystFilter catalyst =
          new CatalystFilter(session.read().format("sheaf").load(file.toString()));
      for (SampleExpression query : SampleExpression.all()) {
        if (query.isFilter() && options.wants(query.name())) {
          LongSupplier peer = catalyst.counter(query.text());
          long expected = peer.getAsLong();
          add(turns, scores, query.name(), CATALYST, peer, expected);
          add(turns, scores, query.name(), SCAN, frames.counter(query.text()), expected);
        }
      }
    }
    System.gc(); // So that the rows no longer move.
    turns.run(limit.seconds);
    return scores.table("filter", new Ratio(SCAN, CATALYST));
  }

  private MarkdownTable files(Path folder) throws IOException {
    Scoreboard scores = new Scoreboard();
    InterleavedTrials turns = new InterleavedTrials();
    for (RareRecords set : RareRecords.all()) {
      List<String> filters =
          set.filters().stream().filter(text -> options.wants(set.name() + ": " + text)).toList();
      ObjectFile file = ObjectFile.at(folder.resolve(set.name())).using(RecordShape.sheaf());
      file.write(filters.isEmpty() ? List.of() : List.of(set.records().apply(options.rows)));
      filters.forEach(text -> addFile(turns, scores, set.name(), file, set.type(), text));
    }
    turns.run(limit.seconds);
    return scores.table("records and filter", new Ratio(SCAN, READ_ALL));
  }

  private <T> void addFile(
      InterleavedTrials turns,
      Scoreboard scores,
      String name,
      ObjectFile file,
      Class<T> type,
      String text) {
    Expression<T> filter = Expression.compile(text, type);
    LongSupplier all = () -> count(() -> file.read(type), filter);
    long expected = all.getAsLong();
    String shown = text.length() > 48 ? text.substring(0, 45) + "..." : text;
    String row = "%s: `%s`, %.1f%%".formatted(name, shown, 100.0 * expected / options.rows);
    add(turns, scores, row, READ_ALL, all, expected);
    add(
        turns,
        scores,
        row,
        SCAN,
        () -> count(() -> file.read(type, filter), any -> true),
        expected);
  }

  private interface Opening<T> {
    DeserializationStream<T> open() throws IOException;
  }

  private static <T> long count(Opening<T> file, Predicate<T> filter) {
    try (DeserializationStream<T> records = file.open()) {
      long kept = 0;
      while (records.hasNext()) {
        kept += filter.test(records.readObject()) ? 1 : 0;
      }
      return kept;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(
      InterleavedTrials turns,
      Scoreboard scores,
      String row,
      String peer,
      LongSupplier pass,
      long expected) {
    turns.add(
        () -> {
          long start = System.nanoTime();
          if (pass.getAsLong() != expected) {
            throw new IllegalStateException(peer + " keeps other rows for " + row);
          }
          return (double) (System.nanoTime() - start) / options.rows;
        },
        nanos -> scores.add(row, peer, nanos));
  }
}
