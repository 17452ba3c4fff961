package dev.sheaf.cli.compare;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TimedJob;
import dev.sheaf.cli.jobs.Workload;
import dev.sheaf.cli.records.RecordSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs every job under every contender.
 *
 * <p>Data is checked and bytes are counted on one pass over the input, so repeats cannot improve
 * anyone's compression. Times come from the repeated input. The contenders take turns, a round at a
 * time, so that a busy spell of the machine does not fall on one of them.
 */
record LocalComparison(List<Contender> contenders, List<TimedJob> jobs, int runs, Path scratch) {
  private static final int MAX_TASKS = 4;

  /** Spark would not split a small file either, and splitting it would shrink every block. */
  private static final int MIN_TASK_RECORDS = 50_000;

  private static final class Entry {
    final TimedJob job;
    final Contender contender;
    final DescriptiveStatistics nanos = new DescriptiveStatistics();
    long bytes;
    boolean sameData;

    Entry(TimedJob job, Contender contender) {
      this.job = job;
      this.contender = contender;
    }

    Result result() {
      return new Result(job, contender, nanos.getPercentile(50) / 1e9, bytes, sameData);
    }
  }

  private interface Step {
    void run(Entry entry, JavaSparkContext spark);
  }

  /** How many steps of progress a comparison of this many contenders takes. */
  static int steps(int contenders, int runs) {
    return (2 + runs) * contenders;
  }

  /** The results, by job and then by contender. */
  List<Result> run(RecordSource source, int repeats, StepCounter progress) {
    List<Entry> entries = new ArrayList<>();
    jobs.forEach(job -> contenders.forEach(contender -> entries.add(new Entry(job, contender))));

    int records = source.size();
    int tasks = Math.max(1, Math.min(MAX_TASKS, records / MIN_TASK_RECORDS));
    try (Workload once = new Workload(source, records, tasks)) {
      long expected = once.digest();
      round(
          entries,
          "Checking",
          progress,
          (entry, spark) -> {
            TimedJob.Contents contents = entry.job.inspect(spark, once);
            entry.sameData = contents.digest() == expected;
            entry.bytes = contents.bytes();
          });
    }

    int total = records * repeats;
    try (Workload part = new Workload(source, Math.max(1, total / 4), MAX_TASKS)) {
      round(entries, "Warming up", progress, (entry, spark) -> entry.job.time(spark, part));
    }
    try (Workload few = new Workload(source, Math.max(1, total / 32), MAX_TASKS);
        Workload all = Workload.settled(source, total, MAX_TASKS)) {
      for (int run = 1; run <= runs; run++) {
        round(
            entries,
            "Run " + run + " of " + runs,
            progress,
            (entry, spark) -> {
              // The first execution in a context pays for its pools and generated code.
              entry.job.time(spark, few);
              entry.nanos.addValue((double) entry.job.time(spark, all).nanos());
            });
      }
    }
    return entries.stream().map(Entry::result).toList();
  }

  private void round(List<Entry> entries, String title, StepCounter progress, Step step) {
    for (Contender contender : contenders) {
      progress.step(title + ": " + contender.name());
      try (JavaSparkContext spark = LocalSpark.start(contender, scratch)) {
        entries.stream()
            .filter(e -> e.contender.equals(contender))
            .forEach(e -> step.run(e, spark));
      }
    }
  }
}
