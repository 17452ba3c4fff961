package dev.sheaf.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sheaf.bench.tuning.BadJob;
import dev.sheaf.bench.tuning.Jvms;
import dev.sheaf.bench.tuning.Submission;
import dev.sheaf.cli.jobs.Scratch;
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
import picocli.CommandLine.Spec;

@Command(
    name = "advice",
    description = "Badly tuned Spark jobs, before and after the lines that `sheaf tune` prints.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AdviceCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--jobs",
      split = ",",
      paramLabel = "JOB",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<BadJob> jobs = List.of(BadJob.values());

  @Option(
      names = "--collector",
      paramLabel = "NAME",
      description = "G1, Parallel or Serial, in place of each job's own.")
  @Nullable String collector;

  @Option(names = "--scale", description = "The amount of work. Default: ${DEFAULT-VALUE}.")
  double scale = 1;

  @Option(names = "--keep", paramLabel = "DIR", description = "A new folder to leave the logs in.")
  @Nullable Path keep;

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    MarkdownTable table =
        new MarkdownTable(
            List.of(
                "job",
                "collector",
                "pauses: before",
                "after",
                "ratio",
                "job: before",
                "after",
                "ratio"));
    try (Scratch scratch = new Scratch()) {
      for (BadJob job : jobs) {
        Path folder = (keep == null ? scratch.path() : keep.toAbsolutePath()).resolve(job.name());
        table.add(measure(job, folder.resolve("before"), folder.resolve("after"), out));
      }
    }
    out.println(table);
    out.flush();
    return 0;
  }

  private List<String> measure(BadJob job, Path before, Path after, PrintWriter out)
      throws IOException, InterruptedException {
    String named = collector == null ? job.collector() : collector;
    Submission bad = Submission.of(job, scale, named);
    Submission.Outcome was = bad.run(before);
    String summary = Jvms.tune(List.of(before.toString()));
    out.printf("%s%n%s%n", summary.lines().findFirst().orElse(""), Submission.pasted(summary));
    out.flush();
    Submission.Outcome is = bad.advisedBy(summary).run(after);
    if (!is.result().equals(was.result())) {
      throw new IllegalStateException("The job's result changed with its settings: " + job);
    }
    JsonNode pauses =
        new ObjectMapper()
            .readTree(
                Jvms.tune(List.of("--json", before.toString(), "--against", after.toString())))
            .at("/comparison/figures/totalPauseMs");
    List<String> row = new ArrayList<>(List.of(job.title, named));
    row.addAll(
        change(
            pauses.path("before").asDouble(Double.NaN), pauses.path("after").asDouble(Double.NaN)));
    row.addAll(change(was.ms(), is.ms()));
    return row;
  }

  private static List<String> change(double beforeMs, double afterMs) {
    return List.of(
        "%.2f s".formatted(beforeMs / 1000),
        "%.2f s".formatted(afterMs / 1000),
        "%.2fx".formatted(afterMs / beforeMs));
  }
}
