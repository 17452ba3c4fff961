package dev.sheaf.tune.internal.report;

import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.events.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The same stage in two runs. A side is null if that run had no such stage. */
record StagePair(@Nullable Stage before, @Nullable Stage after) {
  /**
   * Stages that run at once are numbered in any order, so they are matched by what they did: first
   * by name and records read, then by name, and last by name without its line number.
   */
  private static final List<Function<Stage, String>> KEYS =
      List.of(
          stage -> stage.callSite() + " " + stage.spread.records(),
          Stage::callSite,
          stage -> stage.callSite().replaceAll(":\\d+", ""));

  /**
   * The pairs that took longest, in the order that they ran. Empty unless both runs have stages.
   */
  static List<StagePair> between(Analysis before, Analysis after, int limit) {
    Set<Stage> earlier = stages(before);
    Set<Stage> later = stages(after);
    List<StagePair> pairs = new ArrayList<>();
    if (earlier.isEmpty() || later.isEmpty()) {
      return pairs;
    }
    for (Function<Stage, String> key : KEYS) {
      Map<String, Queue<Stage>> waiting = new HashMap<>();
      later.forEach(
          stage -> waiting.computeIfAbsent(key.apply(stage), k -> new ArrayDeque<>()).add(stage));
      for (Stage stage : List.copyOf(earlier)) {
        Stage match = waiting.getOrDefault(key.apply(stage), new ArrayDeque<>()).poll();
        if (match != null) {
          pairs.add(new StagePair(stage, match));
          earlier.remove(stage);
          later.remove(match);
        }
      }
    }
    earlier.forEach(stage -> pairs.add(new StagePair(stage, null)));
    later.forEach(stage -> pairs.add(new StagePair(null, stage)));
    return pairs.stream()
        .sorted(Comparator.comparingDouble(pair -> -pair.longestMs()))
        .limit(limit)
        .sorted(Comparator.comparingInt(pair -> pair.any().id))
        .toList();
  }

  private static Set<Stage> stages(Analysis run) {
    Set<Stage> stages = new LinkedHashSet<>();
    run.logs().applications.stream()
        .flatMap(app -> app.stages().stream())
        .filter(stage -> known(stage.durationMs()))
        .forEach(stages::add);
    return stages;
  }

  Stage any() {
    return before != null ? before : Objects.requireNonNull(after);
  }

  private double longestMs() {
    return max(any().durationMs(), after == null ? 0 : after.durationMs());
  }

  static List<ReportTable> table(List<StagePair> pairs, int rows) {
    return new ReportTable.Builder<>(pairs)
        .text("stage", pair -> Findings.name(pair.any(), rows))
        .figure("time", pair -> pair.both(Stage::durationMs, Display::time))
        .optional(
            "shuffle out",
            pair -> pair.both(stage -> (double) stage.totals.shuffleWritten(), Display::bytes))
        .optional(
            "spill",
            pair -> pair.both(stage -> (double) stage.totals.spilledToDisk(), Display::bytes))
        .optional("cache", pair -> pair.both(Stage::cachedBytes, Display::bytes))
        .titled("Longest stages, before -> after");
  }

  /** A figure of both runs, or an empty string if neither has any. */
  private String both(ToDoubleFunction<Stage> figure, DoubleFunction<String> words) {
    if (!(before != null && figure.applyAsDouble(before) > 0)
        && !(after != null && figure.applyAsDouble(after) > 0)) {
      return "";
    }
    return (before == null ? "none" : words.apply(figure.applyAsDouble(before)))
        + " -> "
        + (after == null ? "none" : words.apply(figure.applyAsDouble(after)));
  }
}
