package dev.sheaf.tune.internal.report;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.ratio;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.NanMath;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.JobSettings;
import dev.sheaf.tune.internal.gc.GcLog;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What changed between two runs. Each side's figures are totals over all of its logs. */
public record RunComparison(Analysis before, Analysis after) {
  /** A relative change up to this is put down to noise. */
  private static final double NOISE = 0.05;

  /** The settings that the plug-in makes. */
  private static final List<String> SHEAFS =
      List.of(
          JobSettings.SHEAF_STATUS,
          "spark.serializer",
          "spark.io.compression.codec",
          "spark.shuffle.manager");

  record Change(
      String key, String label, double before, double after, DoubleFunction<String> words) {
    double factor() {
      return before == 0 && after == 0 ? 1 : ratio(after, before);
    }

    boolean measured() {
      return known(before + after);
    }

    boolean rose() {
      return after > before * (1 + NOISE);
    }

    boolean fell() {
      return after < before * (1 - NOISE);
    }

    String went() {
      return "%s went from %s to %s%s"
          .formatted(
              label,
              words.apply(before),
              words.apply(after),
              difference().isEmpty() ? "" : " (" + difference() + ")");
    }

    String difference() {
      long percent = Math.round((factor() - 1) * 100);
      return known(factor()) ? (percent > 0 ? "+" : "") + percent + "%" : "";
    }
  }

  List<Change> changes() {
    return List.of(
        change("durationMs", "application time", apps(Application::durationMs), Display::time),
        change("failedJobs", "failed jobs", apps(app -> (double) app.failedJobs()), Display::count),
        change("tasks", "tasks", apps(app -> (double) app.totals.tasks()), Display::count),
        change(
            "executorRunTimeMs",
            "task time",
            apps(app -> (double) app.totals.runMs()),
            Display::time),
        change(
            "jvmGcTimeMs",
            "GC time of tasks",
            apps(app -> (double) app.totals.gcMs()),
            Display::time),
        change(
            "spillBytes",
            "spilled",
            apps(app -> (double) app.totals.spilledToDisk()),
            Display::bytes),
        change(
            "shuffleWriteBytes",
            "shuffle size",
            apps(app -> (double) app.totals.shuffleWritten()),
            Display::bytes),
        change("cachedBytes", "cache size", apps(Application::cachedBytes), Display::bytes),
        change("spanMs", "time in GC logs", sum(GcLog::spanMs), Display::time),
        change("totalPauseMs", "pause time", sum(GcLog::pauseMs), Display::time),
        change("pauses", "pauses", sum(GcLog::pauseCount), Display::count),
        change("maxPauseMs", "longest pause", max(log -> log.pauses.longestMs()), Display::time),
        change(
            "fullCollections",
            "full collections",
            sum(log -> (double) log.pauses.full.count()),
            Display::count),
        change(
            "humongousAllocations",
            "humongous collections",
            sum(GcLog::humongousCount),
            Display::count),
        change(
            "evacuationFailures", "evacuation failures", sum(GcLog::failureCount), Display::count),
        change("stalls", "stalls", sum(GcLog::stallCount), Display::count),
        change("liveSetBytes", "live set", max(log -> log.heap.liveSet()), Display::bytes));
  }

  private Change change(
      String key, String label, ToDoubleFunction<Analysis> figure, DoubleFunction<String> words) {
    return new Change(key, label, figure.applyAsDouble(before), figure.applyAsDouble(after), words);
  }

  private static ToDoubleFunction<Analysis> apps(ToDoubleFunction<Application> figure) {
    return run ->
        run.logs().applications.stream().mapToDouble(figure).reduce(UNKNOWN, NanMath::sum);
  }

  private static ToDoubleFunction<Analysis> sum(ToDoubleFunction<GcLog> figure) {
    return run -> run.logs().gcLogs.stream().mapToDouble(figure).reduce(UNKNOWN, NanMath::sum);
  }

  private static ToDoubleFunction<Analysis> max(ToDoubleFunction<GcLog> figure) {
    return run -> run.logs().gcLogs.stream().mapToDouble(figure).reduce(UNKNOWN, NanMath::max);
  }

  private Change find(String key) {
    return changes().stream().filter(change -> change.key.equals(key)).findFirst().orElseThrow();
  }

  private Change gc() {
    Change pauses = find("totalPauseMs");
    return pauses.measured() ? pauses : find("jvmGcTimeMs");
  }

  /**
   * The figure that confirms a gain in {@link #gc}: the application's time, if both event logs are
   * complete. Any other log may just be shorter, so then the figure is GC's share of the time.
   */
  private Change confirmation() {
    if (bothComplete()) {
      return find("durationMs");
    }
    Change gc = gc();
    Change time = find(gc.key.equals("totalPauseMs") ? "spanMs" : "executorRunTimeMs");
    return new Change(
        "share",
        "its share of the time",
        ratio(gc.before, time.before),
        ratio(gc.after, time.after),
        Display::percent);
  }

  private boolean bothComplete() {
    return Stream.of(before, after)
        .map(run -> run.logs().applications)
        .allMatch(apps -> !apps.isEmpty() && apps.stream().allMatch(Application::finished));
  }

  /** Whether Sheaf's plug-in ran in the later run alone. */
  private boolean addsSheaf() {
    return plugin(before).isEmpty() && !plugin(after).isEmpty();
  }

  /** What the plug-in says that it turned on, or an empty string if it did not run. */
  private static String plugin(Analysis run) {
    return run.logs().applications.stream()
        .map(app -> Display.shortened(app.settings().get(JobSettings.SHEAF_STATUS), 400))
        .filter(status -> !status.isEmpty())
        .distinct()
        .collect(Collectors.joining("; "));
  }

  /** What Sheaf had on in each run, if it ran in either. */
  List<String> sheaf() {
    return plugin(before).isEmpty() && plugin(after).isEmpty()
        ? List.of()
        : List.of(
            "Sheaf before: " + (plugin(before).isEmpty() ? "not used" : plugin(before)),
            "Sheaf after: " + (plugin(after).isEmpty() ? "not used" : plugin(after)));
  }

  boolean helped() {
    Change failures = find("failedJobs");
    Change confirmation = confirmation();
    if (failures.rose() || failures.fell()) { // A run that gives up is short, and collects little.
      return failures.fell();
    } else if (bothComplete()) {
      return confirmation.fell() || (!confirmation.rose() && gc().fell() && !addsSheaf());
    }
    return confirmation.measured() ? confirmation.fell() : gc().fell();
  }

  String verdict() {
    Change gc = gc();
    Change confirmation = confirmation();
    Change failures = find("failedJobs");
    if (!gc.measured()) {
      return "The two runs have no measure of GC in common: give both a GC log, or both an event"
          + " log.";
    }
    boolean byGc = bothComplete() ? !addsSheaf() && !confirmation.fell() : !confirmation.measured();
    boolean worse = failures.rose() || confirmation.rose() || (gc.rose() && byGc);
    String lead =
        (addsSheaf() ? "Sheaf" : "The change")
            + (helped()
                ? " helped"
                : worse
                    ? " did not help"
                    : " made little difference" + (addsSheaf() ? " to the time" : ""));
    List<Change> shown;
    if (failures.rose() || failures.fell()) {
      shown = List.of(failures);
    } else if (addsSheaf() && bothComplete()) {
      shown =
          Stream.concat(
                  Stream.of(confirmation),
                  Stream.of(find("shuffleWriteBytes"), find("cachedBytes"))
                      .filter(bytes -> bytes.rose() || bytes.fell()))
              .toList();
    } else if (bothComplete() && (confirmation.rose() || confirmation.fell())) {
      shown = List.of(confirmation, gc);
    } else {
      shown = confirmation.measured() ? List.of(gc, confirmation) : List.of(gc);
    }
    return shown.stream().map(Change::went).collect(Collectors.joining(", and ", lead + ": ", "."));
  }

  /** Why the two runs may not be comparable. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (Math.abs(find("tasks").factor() - 1) > NOISE) {
      notes.add(
          "The runs differ in their number of tasks, so they may not have done the same work.");
    }
    if (addsSheaf() && !settings().stream().map(SettingChange::name).allMatch(SHEAFS::contains)) {
      notes.add("Settings other than Sheaf's changed too, so the difference may not be its doing.");
    }
    if (before.logs().gcLogs.size() != after.logs().gcLogs.size()) {
      notes.add("The runs differ in their number of GC logs, over which the pauses are summed.");
    }
    before
        .reviews()
        .forEach(
            review -> Findings.notes(review.job()).forEach(note -> notes.add("Before: " + note)));
    return notes;
  }

  List<SettingChange> settings() {
    return SettingChange.between(before, after);
  }

  /** The stages that took longest in either run, in the order that they ran. */
  List<StagePair> stages(int limit) {
    return StagePair.between(before, after, limit);
  }

  List<ReportTable> tables(int stages) {
    List<ReportTable> tables =
        new ArrayList<>(
            new ReportTable.Builder<>(
                    changes().stream()
                        .filter(change -> change.before > 0 || change.after > 0)
                        .toList())
                .text("", Change::label)
                .figure("before", change -> change.words.apply(change.before))
                .figure("after", change -> change.words.apply(change.after))
                .figure("change", Change::difference)
                .titled("Figures"));
    tables.addAll(
        new ReportTable.Builder<>(
                settings().stream()
                    .filter(setting -> !setting.name().equals(JobSettings.SHEAF_STATUS))
                    .toList())
            .text("", SettingChange::name)
            .figure("before", SettingChange::before)
            .figure("after", SettingChange::after)
            .titled("Settings that changed"));
    tables.addAll(StagePair.table(stages(stages), stages));
    return tables;
  }
}
