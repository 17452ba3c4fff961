package dev.sheaf.tune.internal.advice;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.events.Stage;
import java.util.Map;

/**
 * Time that one stage lost, and the remedy.
 *
 * @param ms an estimate, in time on the clock
 * @param title what is wrong with the stage, as in "is skewed"
 */
record StageLoss(
    String rule, Stage stage, double ms, String title, String evidence, Remedy remedy) {
  /**
   * What to do about a loss.
   *
   * @param settings empty if it takes a change of code
   */
  record Remedy(String action, String reason, Map<String, String> settings) {
    static Remedy inCode(String action, String reason) {
      return new Remedy(action, reason, Map.of());
    }
  }

  /** Where a stage is in the job's code, in parentheses. */
  static String place(Stage stage) {
    return stage.callSite().isEmpty() ? "" : " (" + Display.shortened(stage.callSite(), 60) + ")";
  }
}
