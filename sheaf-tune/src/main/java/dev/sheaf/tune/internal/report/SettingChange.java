package dev.sheaf.tune.internal.report;

import static dev.sheaf.tune.internal.NanMath.known;
import static java.util.stream.Collectors.joining;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.advice.JobReview;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.JobSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** A setting that differs between two runs. */
record SettingChange(String name, String before, String after) {
  private static final String UNSET = "not set";

  /** Those that are safe to show, and that the logs of both runs give. */
  static List<SettingChange> between(Analysis before, Analysis after) {
    Map<String, Function<JobReview, String>> values = new LinkedHashMap<>();
    values.put("collector", SettingChange::collector);
    values.put("heap", review -> known(review.heap()) ? Display.bytes(review.heap()) : "");
    JobSettings.SHOWN.forEach(key -> values.put(key, review -> setting(review, key)));

    List<SettingChange> changes = new ArrayList<>();
    values.forEach(
        (name, value) -> {
          String was = all(before, value);
          String is = all(after, value);
          if (!was.isEmpty() && !is.isEmpty() && !was.equals(is)) {
            changes.add(new SettingChange(name, was, is));
          }
        });
    if (showsFlags(before) && showsFlags(after)) {
      onlyIn(before, after).forEach(flag -> changes.add(new SettingChange(flag, "set", UNSET)));
      onlyIn(after, before).forEach(flag -> changes.add(new SettingChange(flag, UNSET, "set")));
    }
    return changes;
  }

  private static String collector(JobReview review) {
    return review.worst() == null ? "" : Objects.toString(review.worst().log().collector(), "");
  }

  private static String setting(JobReview review, String key) {
    Application app = review.job().app();
    if (app == null || !app.settings().logged()) {
      return "";
    }
    String value = app.settings().get(key);
    return value.isEmpty() ? UNSET : Display.shortened(value, 400);
  }

  private static String all(Analysis run, Function<JobReview, String> value) {
    return run.reviews().stream()
        .map(value)
        .filter(text -> !text.isEmpty())
        .distinct()
        .collect(joining(", "));
  }

  /** A GC log lists the flags only on JDK 8. */
  private static boolean showsFlags(Analysis run) {
    return run.logs().applications.stream().anyMatch(app -> app.settings().logged())
        || !flags(run).isEmpty();
  }

  private static List<String> onlyIn(Analysis run, Analysis other) {
    List<String> others = flags(other);
    return flags(run).stream().filter(flag -> !others.contains(flag)).toList();
  }

  private static List<String> flags(Analysis run) {
    return run.reviews().stream().flatMap(review -> review.flags().stream()).distinct().toList();
  }
}
