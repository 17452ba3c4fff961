package dev.sheaf.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sheaf.bench.tuning.Jvms;
import dev.sheaf.bench.tuning.LongLog;
import dev.sheaf.bench.tuning.Submission;
import dev.sheaf.bench.tuning.TuningJob;
import dev.sheaf.cli.jobs.TempDirectory;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "logs",
    description = "`sheaf tune` on long logs in a 256 MB heap, beside a plain read of their lines.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LogsCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--size",
      paramLabel = "MB",
      description = "Of each log. Default: ${DEFAULT-VALUE}.")
  long megabytes = 2048;

  private final MarkdownTable table =
      new MarkdownTable(List.of("log", "holds", "sheaf tune", "plain read", "ratio"));

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintWriter out = spec.commandLine().getOut();
    try (TempDirectory scratch = new TempDirectory()) {
      Path seeds = scratch.path().resolve("seeds");
      Submission.of(TuningJob.named("young").under("G1", "-Xlog:gc:file=plain.log"), 0.2)
          .run(seeds);
      Path events;
      try (Stream<Path> files = Files.list(seeds)) {
        events =
            files
                .filter(file -> file.getFileName().toString().startsWith("local-"))
                .findFirst()
                .orElseThrow();
      }
      Path log = scratch.path().resolve("long");
      measure("G1, `-Xlog:gc*`", seeds.resolve("gc.log"), log, List.of());
      measure("G1, `-Xlog:gc`", seeds.resolve("plain.log"), log, List.of());
      Path samples = Path.of(System.getProperty("sheaf.data", "data")).resolveSibling("logs/gc");
      for (String collector : List.of("Parallel", "G1")) {
        Path sample = samples.resolve("jdk8-" + collector.toLowerCase(Locale.ROOT) + ".log");
        if (Files.exists(sample)) {
          measure(collector + " on JDK 8", sample, log, List.of());
        } else {
          out.println("Skipping " + sample + ", which is absent.");
        }
      }
      measure(
          "event log, joined to a GC log",
          events,
          log,
          List.of(seeds.resolve("gc.log").toString()));
    }
    out.println(table);
    out.flush();
    return 0;
  }

  private void measure(String title, Path seed, Path log, List<String> others)
      throws IOException, InterruptedException {
    int copies = LongLog.write(seed, log, megabytes << 20);
    List<String> arguments = new ArrayList<>(List.of("--json", log.toString()));
    arguments.addAll(others);
    long start = System.nanoTime();
    Jvms.java(null, List.of("-Xmx256m"), LongLog.class, List.of(log.toString()));
    long middle = System.nanoTime();
    String json = Jvms.tune(arguments);
    long end = System.nanoTime();

    String field = others.isEmpty() ? "/gcLogs/0/pauses" : "/applications/0/tasks";
    long found = read(json).at(field).asLong();
    if (found == 0
        || found
            != copies * read(Jvms.tune(List.of("--json", seed.toString()))).at(field).asLong()) {
      throw new IllegalStateException("The long log was miscounted: " + title);
    }
    double plain = (double) Files.size(log) * 1000 / (double) (middle - start);
    double tune = (double) Files.size(log) * 1000 / (double) (end - middle);
    table.add(
        List.of(
            title,
            "%,d %s".formatted(found, others.isEmpty() ? "pauses" : "tasks"),
            "%,.0f MB/s".formatted(tune),
            "%,.0f MB/s".formatted(plain),
            "%.2fx".formatted(tune / plain)));
  }

  private static JsonNode read(String json) throws IOException {
    return new ObjectMapper().readTree(json);
  }
}
