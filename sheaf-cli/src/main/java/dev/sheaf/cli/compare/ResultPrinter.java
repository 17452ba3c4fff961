package dev.sheaf.cli.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.sheaf.cli.input.Input;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.spark.SheafPlugin;
import dev.sheaf.tune.internal.Display;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Prints what was read, what was measured and what it comes to. */
record ResultPrinter(PrintWriter out) {
  private static final String ROW = "  %-8s %9s %14s %14s %14s%n";

  /** Below this many records, a repeat can share a frame or a compression block with the first. */
  private static final int FEW_RECORDS = 1_500;

  void printInput(Input input, int copies) {
    int records = input.source().size();
    out.println(Display.printable(input.origin()) + ": " + Display.count(records, "record"));
    input.schema().lines().map(Display::printable).forEach(out::println);
    out.println();
    input.notes().stream().map(Display::printable).forEach(out::println);
    if (copies > 1) {
      out.printf(
          "Times are for %,d copies of the data (%,d records). Bytes are for one, so repeats do not help compression.%n",
          copies, (long) records * copies);
      if (records < FEW_RECORDS) {
        out.println(
            "With so few records, times are optimistic and bytes are largely headers. Try a larger sample.");
      }
    }
    out.println("Sheaf runs as the plug-in. Java and Kryo run under LZ4.");
    out.flush();
  }

  /** Says where the jobs run, as in "Spark 4.0.0 at its defaults, 2 threads". */
  void printSetup(String spark, int runs) {
    out.printf(
        "%s; %s after a warm-up.%n%n",
        spark, runs == 1 ? "one run" : "the median of " + runs + " runs");
    out.flush();
  }

  void printAdvice(Path jar) {
    out.printf(
        "%nTo use Sheaf, give spark-submit, spark-shell or pyspark:%n%n  --jars %s --conf spark.plugins=%s%n",
        Display.forShell(jar.toString()), SheafPlugin.class.getName());
    out.flush();
  }

  void printResults(List<Result> results) {
    List<String> losses = new ArrayList<>();
    for (List<Result> job :
        results.stream().collect(groupingBy(Result::job, LinkedHashMap::new, toList())).values()) {
      printTable(job);
      losses.addAll(losses(job));
    }
    List<Result> changed = results.stream().filter(result -> !result.sameData()).toList();
    if (changed.isEmpty()) {
      out.println("Every serializer and codec returned the same data as the input.");
    }
    for (Result result : changed) {
      out.printf(
          "%s: %s returned DIFFERENT DATA from the input.%n",
          result.job(), result.contender().name());
    }
    losses.forEach(out::println);
    out.flush();
  }

  private void printTable(List<Result> job) {
    Result baseline = find(job, Contender.KRYO, Contender.LZ4, Contender.SPARK);
    String name = baseline.contender().name();
    out.println(baseline.job());
    out.printf(ROW, "", "time", "bytes", "speed vs " + name, "bytes vs " + name);
    for (Result result : job) {
      out.printf(
          ROW,
          result.contender().name(),
          "%.2f s".formatted(result.seconds()),
          "%,d".formatted(result.bytes()),
          "%.2fx".formatted(baseline.seconds() / result.seconds()),
          "%.2fx".formatted((double) result.bytes() / (double) baseline.bytes()));
    }
    out.println();
  }

  private static List<String> losses(List<Result> job) {
    Result sheaf = find(job, Contender.SHEAF);
    List<String> losses = new ArrayList<>();
    for (Result other : job) {
      String loss = "%s: Sheaf loses to %s".formatted(sheaf.job(), other.contender().name());
      if (sheaf.seconds() > other.seconds()) {
        losses.add(
            "%s on time, taking %.2fx as long.".formatted(loss, sheaf.seconds() / other.seconds()));
      }
      if (sheaf.bytes() > other.bytes()) {
        losses.add(
            "%s on size, storing %.2fx the bytes."
                .formatted(loss, (double) sheaf.bytes() / (double) other.bytes()));
      }
    }
    return losses;
  }

  private static Result find(List<Result> job, Contender... anyOf) {
    return job.stream()
        .filter(result -> List.of(anyOf).contains(result.contender()))
        .findFirst()
        .orElseThrow();
  }
}
