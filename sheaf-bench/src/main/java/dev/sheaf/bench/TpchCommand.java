package dev.sheaf.bench;

import dev.sheaf.bench.tpch.Database;
import dev.sheaf.bench.tpch.QueryRunner;
import dev.sheaf.bench.tpch.QueryRunner.Outcome;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Row;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "tpch", description = "Shuffle-heavy TPC-H queries under LZ4 and under SheafCodec.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TpchCommand implements Callable<Integer> {
  private static final List<Integer> QUERIES = List.of(3, 5, 9, 10, 18);
  private static final String LZ4 = Contender.LZ4.name();
  private static final String SHEAF = Contender.SHEAF.name();

  @Spec CommandSpec spec;

  @Option(names = "--scale", description = "TPC-H's scale factor. Default: ${DEFAULT-VALUE}.")
  double scale = 0.1;

  @Option(
      names = "--partitions",
      description = "Partitions of a shuffle. Default: ${DEFAULT-VALUE}.")
  int partitions = 8;

  @Option(
      names = "--spills",
      split = ",",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: both.")
  List<Spills> modes = List.of(Spills.values());

  @Mixin TimeLimit limit = new TimeLimit(70);

  enum Spills {
    FORCED,
    UNFORCED
  }

  private final Map<Integer, List<Row>> answers = new HashMap<>();

  @Override
  public Integer call() throws IOException {
    if (scale < 0.01 || partitions < 1) {
      throw new ParameterException(
          spec.commandLine(), "--scale must be at least 0.01, and --partitions at least 1");
    }
    try (Scratch scratch = new Scratch();
        Database database = new Database(scale)) {
      // Otherwise the first queries' collections would pay for moving the tables.
      System.gc();
      for (Spills mode : modes) {
        boolean forced = mode == Spills.FORCED;
        try (QueryRunner runner = new QueryRunner(database, partitions, forced, scratch.path())) {
          measure(runner, forced);
        }
      }
    }
    spec.commandLine().getOut().printf("%nEvery run of a query returned the same rows.%n");
    return 0;
  }

  private void measure(QueryRunner runner, boolean forced) {
    Scoreboard shuffles = new Scoreboard();
    Scoreboard spills = new Scoreboard();
    int rounds = Integer.MAX_VALUE;
    for (int query : QUERIES) {
      // One query at a time: a run that follows another query is slower, whatever its codec.
      Turns turns = new Turns();
      for (Contender codec : List.of(Contender.LZ4, Contender.SHEAF)) {
        turns.add(
            () -> checked(runner, query, codec, forced),
            run -> {
              shuffles.add(
                  name(query), codec.name(), (double) run.nanos(), (double) run.shuffleBytes());
              spills.add(
                  name(query), codec.name(), (double) run.nanos(), (double) run.spillBytes());
            });
      }
      rounds = Math.min(rounds, turns.run(limit.seconds / QUERIES.size()));
    }
    spec.commandLine()
        .getOut()
        .printf(
            "%nTPC-H at scale factor %s, %d partitions, %d threads, %s forced spills, median of %d rounds or more:%n%n%s",
            scale,
            partitions,
            LocalSpark.THREADS,
            forced ? "with" : "without",
            rounds,
            table(shuffles, spills, forced));
  }

  private Outcome checked(QueryRunner runner, int query, Contender codec, boolean forced) {
    Outcome run = runner.run(query, codec);
    String subject = name(query) + " under " + codec.name();
    if (run.rows().isEmpty()) {
      throw new IllegalStateException(subject + " returned no rows to compare");
    }
    if (!run.rows().equals(answers.computeIfAbsent(query, first -> run.rows()))) {
      throw new IllegalStateException(subject + " returned different rows");
    }
    if (forced && run.spillBytes() == 0) {
      throw new IllegalStateException(subject + " did not spill");
    }
    return run;
  }

  private static MarkdownTable table(Scoreboard shuffles, Scoreboard spills, boolean forced) {
    List<String> header =
        new ArrayList<>(
            List.of(
                "query",
                "time, LZ4",
                "time, Sheaf",
                "speed",
                "shuffle, LZ4",
                "shuffle, Sheaf",
                "bytes"));
    if (forced) {
      Collections.addAll(header, "spill, LZ4", "spill, Sheaf", "bytes");
    }
    MarkdownTable table = new MarkdownTable(header);
    for (int query : QUERIES) {
      String name = name(query);
      double lz4 = shuffles.nanos(name, LZ4) / 1e9;
      double sheaf = shuffles.nanos(name, SHEAF) / 1e9;
      List<String> row =
          new ArrayList<>(
              List.of(
                  name,
                  "%.2f s".formatted(lz4),
                  "%.2f s".formatted(sheaf),
                  "%.2fx".formatted(lz4 / sheaf)));
      row.addAll(sizes(shuffles, name));
      if (forced) {
        row.addAll(sizes(spills, name));
      }
      table.add(row);
    }
    return table;
  }

  private static List<String> sizes(Scoreboard board, String query) {
    double lz4 = board.bytes(query, LZ4) / 1e6;
    double sheaf = board.bytes(query, SHEAF) / 1e6;
    return List.of(
        "%.1f MB".formatted(lz4), "%.1f MB".formatted(sheaf), "%.2fx".formatted(sheaf / lz4));
  }

  private static String name(int query) {
    return "Q" + query;
  }
}
