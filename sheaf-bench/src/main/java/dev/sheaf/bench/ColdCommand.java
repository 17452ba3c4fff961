package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.costs.ColdJob;
import dev.sheaf.bench.tuning.Jvms;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "cold", description = "A trivial job in a new JVM, with Kryo and with the plug-in.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ColdCommand implements Callable<Integer> {
  private static final String KRYO = "Kryo";

  @Spec CommandSpec spec;

  @Option(names = "--runs", description = "JVMs for each peer. Default: ${DEFAULT-VALUE}.")
  int runs = 8;

  @Override
  public Integer call() throws IOException, InterruptedException {
    // What Spark needs, and no heap that must first be touched.
    List<String> options =
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(option -> !option.startsWith("-Xms") && !option.contains("PreTouch"))
            .toList();
    Scoreboard scores = new Scoreboard();
    for (int run = 0; run < 2 * runs; run++) {
      String peer = (run + run / 2) % 2 == 0 ? KRYO : ColdJob.SHEAF; // The order flips.
      String[] nanos = Jvms.java(null, options, ColdJob.class, List.of(peer)).strip().split(" ", 2);
      double job = Double.parseDouble(nanos[1]);
      scores.add("start-up and job", peer, Double.parseDouble(nanos[0]) + job);
      scores.add("the job alone", peer, job);
    }
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "%nA trivial job in a cold JVM, median of %d runs:%n%n%s",
        runs, scores.table("time", new Ratio(ColdJob.SHEAF, KRYO)));
    out.flush();
    return 0;
  }
}
