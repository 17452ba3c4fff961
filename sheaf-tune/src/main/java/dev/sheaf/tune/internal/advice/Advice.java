package dev.sheaf.tune.internal.advice;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.NanMath;
import java.util.List;

/**
 * One piece of advice.
 *
 * @param rule a name that programs may rely on
 * @param values the settings and flags that carry it out
 * @param costMs the time on the clock that the finding costs. It is unknown for a piece that only
 *     goes with the one before it, or says what to measure.
 */
public record Advice(
    String rule,
    String title,
    String evidence,
    String action,
    String reason,
    List<String> values,
    double costMs) {
  Advice costing(double ms) {
    return new Advice(rule, title, evidence, action, reason, values, ms);
  }

  /** The cost in words, or an empty string. */
  public String cost() {
    return NanMath.known(costMs) ? "about " + Display.time(costMs) : "";
  }
}
