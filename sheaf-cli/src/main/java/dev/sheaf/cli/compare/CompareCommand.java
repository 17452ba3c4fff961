package dev.sheaf.cli.compare;

import dev.sheaf.cli.input.Budget;
import dev.sheaf.cli.input.FileLoader;
import dev.sheaf.cli.input.Input;
import dev.sheaf.cli.input.InputException;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.Job;
import dev.sheaf.cli.jobs.Scratch;
import dev.sheaf.cli.records.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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
    description =
        "Runs a shuffle and a serialized cache on your data under Java serialization, Kryo and Sheaf,"
            + " and a DataFrame shuffle under LZ4, zstd and Sheaf.")
public final class CompareCommand implements Callable<Integer> {
  private static final List<Contender> SERIALIZERS =
      List.of(Contender.JAVA, Contender.KRYO, Contender.SHEAF);
  private static final List<Contender> CODECS =
      List.of(Contender.LZ4, Contender.ZSTD, Contender.SHEAF);
  private static final int PARTITIONS = 16;

  /** The rows as read, the timed workload and its cached bytes are all held at once. */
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
          "The size of a job's records as objects. A smaller file is repeated and a larger one is cut. Default: ${DEFAULT-VALUE}.")
  int megabytes = 400;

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

  @Override
  public Integer call() throws IOException, InputException {
    Budget budget = budget();
    PrintWriter out = spec.commandLine().getOut();
    try (Scratch scratch = new Scratch();
        Progress progress =
            new Progress(spec.commandLine().getErr(), Boolean.getBoolean("sheaf.terminal"))) {
      progress.waitFor(file == null ? "Generating records" : "Reading " + file);
      Input input =
          file == null
              ? Input.lineItems(budget)
              : new FileLoader(encoding, budget, scratch.path()).load(file);
      progress.clear();
      Report report = new Report(out);
      report.printInput(input, runs);

      List<Result> results = compare(input, scratch.path(), progress);
      progress.clear();
      report.printResults(results);
      if (!results.stream().allMatch(Result::faithful)) {
        return ExitCode.SOFTWARE;
      }
      out.print(ClusterSettings.advice(Contender.SHEAF));
      out.flush();
      return ExitCode.OK;
    }
  }

  private List<Result> compare(Input input, Path scratch, Progress progress) {
    progress.expect(Comparison.steps(SERIALIZERS.size() + CODECS.size(), runs));
    List<Job> rddJobs = List.of(Job.shuffle(PARTITIONS), Job.cache());
    List<Result> results =
        new ArrayList<>(
            new Comparison(SERIALIZERS, rddJobs, runs, scratch)
                .run(input.source(), input.repeats(), progress));
    Table table = input.table().get();
    List<Job> dataFrameJobs = List.of(Job.dataFrameShuffle(PARTITIONS, table.schema()));
    results.addAll(
        new Comparison(CODECS, dataFrameJobs, runs, scratch)
            .run(table.source(), input.repeats(), progress));
    return results;
  }

  private Budget budget() {
    if (megabytes < 1 || runs < 1) {
      throw new ParameterException(spec.commandLine(), "--size and --runs must be at least 1");
    }
    long bytes = (long) megabytes << 20;
    if (bytes * HEAP_PER_BUDGET > Runtime.getRuntime().maxMemory()) {
      throw new ParameterException(
          spec.commandLine(),
          "--size %d needs a larger heap: set SHEAF_JAVA_OPTS=-Xmx%dg"
              .formatted(megabytes, ((bytes * HEAP_PER_BUDGET) >> 30) + 1));
    }
    return new Budget(bytes);
  }
}
