package dev.sheaf.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sheaf.bench.tuning.Jvms;
import dev.sheaf.bench.tuning.Submission;
import dev.sheaf.bench.tuning.TuningJob;
import dev.sheaf.bench.tuning.TuningJob.Suite;
import dev.sheaf.cli.jobs.TempDirectory;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "advice", description = "Spark jobs, before and after the advice of `sheaf tune`.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AdviceCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "SUITE", description = "One of ${COMPLETION-CANDIDATES}.")
  Suite suite;

  @Option(
      names = "--jobs",
      split = ",",
      paramLabel = "JOB",
      description = "Some of the suite's jobs. Default: all.")
  List<String> names = List.of();

  @Option(
      names = "--collector",
      paramLabel = "NAME",
      description = "G1, Parallel or Serial, in place of each job's own.")
  @Nullable String collector;

  @Option(names = "--scale", description = "The amount of work. Default: ${DEFAULT-VALUE}.")
  double scale = 1;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> known = suite.jobs().stream().map(TuningJob::name).toList();
    if (!known.containsAll(names)) {
      throw new ParameterException(spec.commandLine(), "--jobs takes any of " + known);
    }
    PrintWriter out = spec.commandLine().getOut();
    MarkdownTable table =
        new MarkdownTable(
            List.of(
                "job",
                "leads with",
                "pauses: before",
                "after",
                "job: before",
                "after",
                "speed-up"));
    try (TempDirectory scratch = new TempDirectory()) {
      for (String name : names.isEmpty() ? known : names) {
        TuningJob job =
            collector == null ? TuningJob.named(name) : TuningJob.named(name).under(collector);
        Path folder = scratch.path().resolve(name);
        table.add(measure(job, folder.resolve("before"), folder.resolve("after"), out));
      }
    }
    out.println(table);
    out.flush();
    return 0;
  }

  private List<String> measure(TuningJob job, Path before, Path after, PrintWriter out)
      throws IOException, InterruptedException {
    Submission first = Submission.of(job, scale);
    Submission.Outcome was = first.run(before);
    JsonNode report = report(before);
    Submission advised =
        suite == Suite.STAGES
            ? first.with(values(report.at("/advice/0/values")))
            : first.advisedBy(Jvms.tune(List.of(before.toString())));
    out.printf("%s: %s%n  %s%n", job.name(), report.path("verdict").asText(), advised.conf());
    out.flush();
    String lead =
        report.at("/jobs/0/status").asText().equals("change")
            ? "`" + report.at("/advice/0/rule").asText() + "`"
            : "nothing";
    if (advised.equals(first)) {
      return List.of(
          job.title(), lead, pauses(report), "", seconds(was.ms()), "", "no new setting");
    }
    Submission.Outcome is = advised.run(after);
    if (!is.result().equals(was.result())) {
      throw new IllegalStateException("The job's result changed with its settings: " + job.name());
    }
    return List.of(
        job.title(),
        lead,
        pauses(report),
        pauses(report(after)),
        seconds(was.ms()),
        seconds(is.ms()),
        "%.2fx".formatted(was.ms() / is.ms()));
  }

  private static JsonNode report(Path logs) throws IOException, InterruptedException {
    return new ObjectMapper().readTree(Jvms.tune(List.of("--json", logs.toString())));
  }

  private static List<String> values(JsonNode array) {
    List<String> values = new ArrayList<>();
    array.forEach(value -> values.add(value.asText()));
    return values;
  }

  private static String pauses(JsonNode report) {
    return seconds(report.at("/gcLogs/0/totalPauseMs").asDouble(Double.NaN));
  }

  private static String seconds(double ms) {
    return "%.2f s".formatted(ms / 1000);
  }
}
