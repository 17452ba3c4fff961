package dev.sheaf.cli.compare;

import dev.sheaf.cli.cluster.SparkSubmit;
import dev.sheaf.cli.input.FileLoader;
import dev.sheaf.cli.input.HeapBudget;
import dev.sheaf.cli.input.Input;
import dev.sheaf.cli.input.InputException;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.Suite;
import dev.sheaf.cli.jobs.TempDirectory;
import dev.sheaf.cli.records.RecordSource;
import dev.sheaf.cli.records.RowTable;
import dev.sheaf.cli.terminal.StatusLine;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments and steps of {@code sheaf compare}. */
@Command(
    name = "compare",
    sortOptions = false,
    description = "Time Spark's shuffles and caches on your data, with and without Sheaf.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  sheaf compare",
      "  sheaf compare orders.csv --runs 5",
      "  sheaf compare orders.parquet --master yarn --tasks 40 --size 4000"
    })
public final class CompareCommand implements Callable<Integer> {
  private static final int LOCAL_MEGABYTES = 400;

  /** The default size on a cluster, which fits one executor at Spark's default memory. */
  private static final int CLUSTER_MEGABYTES = 200;

  /**
   * The heap must be this multiple of the size: it holds the rows as read, the workload and its
   * cache.
   */
  private static final int HEAP_PER_BUDGET = 4;

  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description =
          "CSV, JSON, Parquet or ORC: a file, or a directory of parts. Default: generated TPC-H line items.")
  @Nullable Path file;

  @Option(
      names = "--size",
      paramLabel = "MB",
      description =
          "The size of a job's records as objects. A smaller file is repeated and a larger one is cut. Default: "
              + LOCAL_MEGABYTES
              + ", or "
              + CLUSTER_MEGABYTES
              + " with --master.")
  @Nullable Integer megabytes;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Timed runs of each job; the median is shown. Default: ${DEFAULT-VALUE}.")
  int runs = 3;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of text that has no byte order mark. Default: ${DEFAULT-VALUE}.")
  Charset encoding = StandardCharsets.UTF_8;

  @ArgGroup(exclusive = false, heading = "%nOn a cluster:%n")
  @Nullable Cluster cluster;

  static final class Cluster {
    @Option(
        names = "--master",
        required = true,
        paramLabel = "URL",
        description = "Run the jobs through your own spark-submit, from SPARK_HOME or the PATH.")
    String master = "";

    @Option(
        names = "--tasks",
        paramLabel = "N",
        description = "How many tasks share the records. Default: 4.")
    int tasks = 4;

    @Option(
        names = "--conf",
        paramLabel = "KEY=VALUE",
        description = "A setting for spark-submit. May be repeated.")
    Map<String, String> settings = new LinkedHashMap<>();
  }

  /** Runs one suite, here or on a cluster. */
  private interface SuiteRunner {
    List<Result> run(Suite suite, RecordSource source, StructType schema)
        throws IOException, InterruptedException;
  }

  @Override
  public Integer call() throws IOException, InputException, InterruptedException {
    HeapBudget budget = budget();
    ResultPrinter report = new ResultPrinter(spec.commandLine().getOut());
    try (TempDirectory scratch = new TempDirectory();
        StatusLine status = new StatusLine(spec.commandLine().getErr())) {
      List<Result> results =
          cluster == null
              ? runHere(budget, scratch.path(), report, status)
              : runOn(cluster, budget, scratch.path(), report, status);
      status.show("");
      report.printResults(results);
      if (!results.stream().allMatch(Result::sameData)) {
        return ExitCode.SOFTWARE;
      }
      report.printAdvice(SparkSubmit.sheafJar());
      return ExitCode.OK;
    }
  }

  private List<Result> runHere(
      HeapBudget budget, Path scratch, ResultPrinter report, StatusLine status)
      throws IOException, InputException, InterruptedException {
    Input input = load(budget, scratch, status);
    report.printInput(input, input.repeats());
    report.printSetup(
        "Spark %s at its defaults, %d threads"
            .formatted(org.apache.spark.package$.MODULE$.SPARK_VERSION(), LocalSpark.THREADS),
        runs);
    StepCounter progress = new StepCounter(status, LocalComparison.steps(contenders(), runs));
    return runSuites(
        input,
        (suite, source, schema) ->
            new LocalComparison(suite.contenders(), suite.jobs(schema), runs, scratch)
                .run(source, input.repeats(), progress));
  }

  private List<Result> runOn(
      Cluster target, HeapBudget budget, Path scratch, ResultPrinter report, StatusLine status)
      throws IOException, InputException, InterruptedException {
    ClusterComparison comparison =
        new ClusterComparison(
            new SparkSubmit(target.master, target.settings, scratch), target.tasks, runs);
    Input input = load(budget, scratch, status);
    report.printInput(input, input.repeats() * target.tasks);
    StepCounter progress = new StepCounter(status, contenders());
    List<Result> results =
        runSuites(
            input,
            (suite, source, schema) ->
                comparison.run(suite, source, schema, input.repeats(), progress));
    status.show("");
    report.printSetup(
        "Spark %s on %s, %d tasks"
            .formatted(comparison.sparkVersion(), target.master, target.tasks),
        runs);
    return results;
  }

  private static int contenders() {
    return Stream.of(Suite.values()).mapToInt(suite -> suite.contenders().size()).sum();
  }

  private Input load(HeapBudget budget, Path scratch, StatusLine status) throws InputException {
    status.show(file == null ? "Generating records..." : "Reading " + file + "...");
    Input input =
        file == null
            ? Input.lineItems(budget)
            : new FileLoader(encoding, budget, scratch).load(file);
    status.show("");
    return input;
  }

  private static List<Result> runSuites(Input input, SuiteRunner runner)
      throws IOException, InterruptedException {
    List<Result> results =
        new ArrayList<>(runner.run(Suite.OBJECTS, input.source(), new StructType()));
    RowTable table = input.table().get();
    results.addAll(runner.run(Suite.ROWS, table.source(), table.schema()));
    results.addAll(runner.run(Suite.CACHE, table.source(), table.schema()));
    return results;
  }

  /** What this JVM loads: all the records, or on a cluster those of one task. */
  private HeapBudget budget() {
    int size =
        megabytes != null ? megabytes : cluster == null ? LOCAL_MEGABYTES : CLUSTER_MEGABYTES;
    int tasks = cluster == null ? 1 : cluster.tasks;
    if (size < 1 || runs < 1 || tasks < 1) {
      throw new ParameterException(
          spec.commandLine(), "--size, --runs and --tasks must be at least 1");
    }
    long bytes = ((long) size << 20) / tasks;
    if (bytes * HEAP_PER_BUDGET > Runtime.getRuntime().maxMemory()) {
      throw new ParameterException(
          spec.commandLine(),
          "--size %d needs a larger heap: set SHEAF_JAVA_OPTS=-Xmx%dg"
              .formatted(size, ((bytes * HEAP_PER_BUDGET) >> 30) + 1));
    }
    return new HeapBudget(bytes);
  }
}
