package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.expressions.CatalystCompiler;
import dev.sheaf.bench.expressions.Line;
import dev.sheaf.bench.expressions.Loop;
import dev.sheaf.bench.expressions.SampleExpression;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TempDirectory;
import dev.sheaf.sql.Expression;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.classic.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "expressions",
    description = "SQL expressions on objects, beside lambdas; compiling them, beside Catalyst.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExpressionsCommand implements Callable<Integer> {
  private static final String LAMBDA = "lambda";
  private static final String INTERPRETED = "interpreted";
  private static final String COMPILED = "compiled";
  private static final String CATALYST = "Catalyst";
  private static final String SHEAF = "Sheaf";

  /** The tables that the command prints. */
  enum Work {
    EVALUATE,
    COMPILE
  }

  @Spec CommandSpec spec;

  @Option(
      names = "--work",
      split = ",",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: both.")
  List<Work> work = List.of(Work.values());

  @Mixin QueryOptions options = new QueryOptions(20_000);
  @Mixin TimeLimit limit = new TimeLimit(45);

  private int serial;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    List<SampleExpression> queries =
        SampleExpression.all().stream().filter(query -> options.wants(query.name())).toList();
    Line[] rows = Line.first(options.rows);
    if (work.contains(Work.EVALUATE)) {
      out.printf("%nEvaluating on objects, per row:%n%n%s", evaluate(queries, rows));
    }
    if (work.contains(Work.COMPILE)) {
      out.printf("%nFrom new text to runnable code:%n%n%s", compile(queries, rows[0]));
    }
    out.flush();
    return 0;
  }

  private MarkdownTable evaluate(List<SampleExpression> queries, Line[] rows) {
    System.gc(); // So that the rows no longer move.
    Scoreboard scores = new Scoreboard();
    InterleavedTrials turns = new InterleavedTrials();
    for (SampleExpression query : queries) {
      long expected = pass(query, query.lambda(), rows).getAsLong();
      for (String peer : List.of(LAMBDA, INTERPRETED, COMPILED)) {
        Object code =
            switch (peer) {
              case COMPILED -> Expression.compile(query.text(), Line.class);
              case INTERPRETED -> Expression.interpret(query.text(), Line.class);
              default -> query.lambda();
            };
        LongSupplier pass = pass(query, code, rows);
        // The first pass of a turn brings the rows into the cache.
        int passes = peer.equals(INTERPRETED) ? 1 : 8;
        turns.add(
            () -> {
              long start = 0;
              for (int i = passes == 1 ? 0 : -1; i < passes; i++) {
                start = i == 0 ? System.nanoTime() : start;
                if (pass.getAsLong() != expected) {
                  throw new IllegalStateException(query.name() + " gives other results " + peer);
                }
              }
              return (double) (System.nanoTime() - start) / passes / rows.length;
            },
            nanos -> scores.add(query.name(), peer, nanos));
      }
    }
    turns.run(limit.seconds);
    return scores.table(
        "expression", new Ratio(COMPILED, LAMBDA), new Ratio(COMPILED, INTERPRETED));
  }

  @SuppressWarnings("unchecked")
  private static LongSupplier pass(SampleExpression query, Object code, Line[] rows) {
    Loop loop = Loop.fresh();
    if (query.isFilter()) {
      return () -> loop.test((Predicate<Line>) code, rows);
    }
    return code instanceof Expression
        ? () -> loop.evaluate((Expression<Line>) code, rows)
        : () -> loop.apply((Function<Line, Object>) code, rows);
  }

  private MarkdownTable compile(List<SampleExpression> queries, Line row) throws IOException {
    try (TempDirectory scratch = new TempDirectory();
        JavaSparkContext spark = LocalSpark.start(Contender.KRYO, scratch.path())) {
      SparkSession session = LocalSpark.session(spark);
      SparkSession.setActiveSession(session);
      CatalystCompiler catalyst = new CatalystCompiler(session);
      // The JVM links code when it first runs, so Sheaf's time includes a first row.
      Consumer<String> sheaf = text -> Expression.compile(text, Line.class).evaluate(row);
      Scoreboard scores = new Scoreboard();
      InterleavedTrials turns = new InterleavedTrials();
      for (SampleExpression query : queries) {
        // Many of the short ones, so that both compilers are warm within the time.
        int times = query.text().length() < 1000 ? 10 : 1;
        turns.add(
            () -> nanosToCompile(query, catalyst::compile, times),
            nanos -> scores.add(query.name(), CATALYST, nanos));
        turns.add(
            () -> nanosToCompile(query, sheaf, times),
            nanos -> scores.add(query.name(), SHEAF, nanos));
      }
      turns.run(limit.seconds);
      return scores.table("expression", new Ratio(SHEAF, CATALYST));
    }
  }

  /** Each text has a constant of its own, or Catalyst would take the class from its cache. */
  private double nanosToCompile(SampleExpression query, Consumer<String> compiler, int times) {
    long start = System.nanoTime();
    for (int i = 0; i < times; i++) {
      compiler.accept("CASE WHEN orderKey > " + --serial + " THEN " + query.text() + " END");
    }
    return (double) (System.nanoTime() - start) / times;
  }
}
