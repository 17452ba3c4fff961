package dev.sheaf.tune.internal.report;

import static dev.sheaf.tune.internal.Figures.UNKNOWN;
import static dev.sheaf.tune.internal.Figures.known;
import static dev.sheaf.tune.internal.Figures.ratio;
import static java.util.stream.Collectors.joining;

import dev.sheaf.tune.internal.Figures;
import dev.sheaf.tune.internal.Words;
import dev.sheaf.tune.internal.advice.Review;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Settings;
import dev.sheaf.tune.internal.gc.GcLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** What changed between two runs. Each side's figures are totals over all of its logs. */
public record Comparison(Analysis before, Analysis after) {
  /** Runs of one job differ by this much anyway. */
  private static final double NOISE = 0.05;

  record Change(
      String key, String label, double before, double after, DoubleFunction<String> words) {
    double factor() {
      return before == 0 && after == 0 ? 1 : ratio(after, before);
    }

    String difference() {
      long percent = Math.round((factor() - 1) * 100);
      return known(factor()) ? (percent > 0 ? "+" : "") + percent + "%" : "";
    }
  }

  record Setting(String name, String before, String after) {}

  List<Change> changes() {
    return List.of(
        change("durationMs", "application time", apps(Application::durationMs), Words::time),
        change("tasks", "tasks", apps(app -> (double) app.totals.tasks()), Words::count),
        change(
            "executorRunTimeMs",
            "task time",
            apps(app -> (double) app.totals.runMs()),
            Words::time),
        change(
            "jvmGcTimeMs",
            "GC time of tasks",
            apps(app -> (double) app.totals.gcMs()),
            Words::time),
        change(
            "spillBytes",
            "spilled",
            apps(app -> (double) app.totals.spilledToDisk()),
            Words::bytes),
        change(
            "shuffleWriteBytes",
            "shuffled",
            apps(app -> (double) app.totals.shuffleWritten()),
            Words::bytes),
        change("spanMs", "time in GC logs", sum(GcLog::spanMs), Words::time),
        change("totalPauseMs", "pause time", sum(GcLog::pauseMs), Words::time),
        change("pauses", "pauses", sum(GcLog::pauseCount), Words::count),
        change("maxPauseMs", "longest pause", max(log -> log.pauses.longestMs()), Words::time),
        change(
            "fullCollections",
            "full collections",
            sum(log -> (double) log.pauses.namedFull()),
            Words::count),
        change(
            "humongousAllocations",
            "humongous collections",
            sum(GcLog::humongousCount),
            Words::count),
        change("evacuationFailures", "evacuation failures", sum(GcLog::failureCount), Words::count),
        change("stalls", "stalls", sum(GcLog::stallCount), Words::count),
        change("liveSetBytes", "live set", max(log -> log.heap.liveSet()), Words::bytes));
  }

  private Change change(
      String key, String label, ToDoubleFunction<Analysis> figure, DoubleFunction<String> words) {
    return new Change(key, label, figure.applyAsDouble(before), figure.applyAsDouble(after), words);
  }

  private static ToDoubleFunction<Analysis> apps(ToDoubleFunction<Application> figure) {
    return run ->
        run.logs().applications.stream().mapToDouble(figure).reduce(UNKNOWN, Figures::sum);
  }

  private static ToDoubleFunction<Analysis> sum(ToDoubleFunction<GcLog> figure) {
    return run -> run.logs().gcLogs.stream().mapToDouble(figure).reduce(UNKNOWN, Figures::sum);
  }

  private static ToDoubleFunction<Analysis> max(ToDoubleFunction<GcLog> figure) {
    return run -> run.logs().gcLogs.stream().mapToDouble(figure).reduce(UNKNOWN, Figures::max);
  }

  private Change firstKnown(String key, String otherwise) {
    Change first = find(key);
    return known(first.before + first.after) ? first : find(otherwise);
  }

  private Change find(String key) {
    return changes().stream().filter(change -> change.key.equals(key)).findFirst().orElseThrow();
  }

  private Change gc() {
    return firstKnown("totalPauseMs", "jvmGcTimeMs");
  }

  /** Only an event log shows how long the work took. */
  private Change length() {
    return find("durationMs");
  }

  boolean helped() {
    return !(length().factor() > 1 + NOISE)
        && (gc().factor() < 1 - NOISE || length().factor() < 1 - NOISE);
  }

  String verdict() {
    Change gc = gc();
    if (!known(gc.before + gc.after)) {
      return "The two runs have no measure of GC in common: give both a GC log, or both an event"
          + " log.";
    }
    boolean worse = length().factor() > 1 + NOISE || gc.after > gc.before * (1 + NOISE);
    String lead =
        helped()
            ? "The change helped"
            : worse ? "The change did not help" : "The change made little difference";
    return "%s: %s%s."
        .formatted(lead, went(gc), known(length().factor()) ? ", and " + went(length()) : "");
  }

  private static String went(Change change) {
    return "%s went from %s to %s%s"
        .formatted(
            change.label,
            Words.time(change.before),
            Words.time(change.after),
            change.difference().isEmpty() ? "" : " (" + change.difference() + ")");
  }

  /** Why the two runs may not be comparable. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (Math.abs(find("tasks").factor() - 1) > NOISE) {
      notes.add(
          "The runs differ in their number of tasks, so they may not have done the same work.");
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

  /** The settings that differ, among those that are safe to show. */
  List<Setting> settings() {
    List<Setting> settings = new ArrayList<>();
    settings.add(
        setting(
            "collector",
            review ->
                review.worst() == null
                    ? ""
                    : Objects.toString(review.worst().log().collector(), "")));
    settings.add(setting("heap", review -> known(review.heap()) ? Words.bytes(review.heap()) : ""));
    for (String key : Settings.SHOWN) {
      settings.add(setting(key, review -> shown(review, key)));
    }
    List<String> old =
        before.reviews().stream().flatMap(review -> review.flags().stream()).distinct().toList();
    List<String> now =
        after.reviews().stream().flatMap(review -> review.flags().stream()).distinct().toList();
    settings.removeIf(
        setting ->
            setting.before.isEmpty()
                || setting.after.isEmpty()
                || setting.before.equals(setting.after));
    old.stream()
        .filter(flag -> !now.contains(flag))
        .forEach(flag -> settings.add(new Setting(flag, "set", "not set")));
    now.stream()
        .filter(flag -> !old.contains(flag))
        .forEach(flag -> settings.add(new Setting(flag, "not set", "set")));
    return settings;
  }

  private static String shown(Review review, String key) {
    Application app = review.job().app();
    if (app == null || !app.settings().logged()) {
      return "";
    }
    return app.settings().get(key).isEmpty() ? "not set" : app.settings().get(key);
  }

  private Setting setting(String name, Function<Review, String> value) {
    Function<Analysis, String> all =
        run ->
            run.reviews().stream()
                .map(value)
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(joining(", "));
    return new Setting(name, all.apply(before), all.apply(after));
  }

  List<Table> tables() {
    List<Table> tables =
        new ArrayList<>(
            new Table.Builder<>(
                    changes().stream()
                        .filter(change -> change.before > 0 || change.after > 0)
                        .toList())
                .text("", Change::label)
                .figure("before", change -> change.words.apply(change.before))
                .figure("after", change -> change.words.apply(change.after))
                .figure("change", Change::difference)
                .titled("Figures"));
    tables.addAll(
        new Table.Builder<>(settings())
            .text("", Setting::name)
            .figure("before", Setting::before)
            .figure("after", Setting::after)
            .titled("Settings that changed"));
    return tables;
  }
}
