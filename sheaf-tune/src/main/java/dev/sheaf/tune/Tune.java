package dev.sheaf.tune;

import dev.sheaf.tune.internal.advice.Adviser;
import dev.sheaf.tune.internal.job.Job;
import dev.sheaf.tune.internal.job.LogMatcher;
import dev.sheaf.tune.internal.job.Logs;
import dev.sheaf.tune.internal.report.Analysis;
import java.nio.file.Path;
import java.util.List;

/** What {@code sheaf tune} does. Each method throws {@link TuneException} for unusable input. */
public final class Tune {
  private Tune() {}

  /** Reads any mix of GC logs, event logs and folders of them. */
  public static Report analyze(List<Path> paths, Hints hints, Progress progress) {
    Logs logs = Logs.read(paths, progress);
    return new Report(
        new Analysis(
            logs,
            LogMatcher.jobs(logs).stream()
                .map(job -> Adviser.review(job, hints.overrides()))
                .toList()),
        null);
  }

  /** Sizes the young generation of a job that has no logs. The hints must give heap and cores. */
  public static Report plan(Hints hints) {
    if (hints.heap() == null || hints.cores() == null) {
      throw new TuneException("a plan needs both the heap and the cores of an executor");
    }
    return new Report(
        new Analysis(Logs.none(), List.of(Adviser.plan(Job.planned(), hints.overrides()))), null);
  }
}
