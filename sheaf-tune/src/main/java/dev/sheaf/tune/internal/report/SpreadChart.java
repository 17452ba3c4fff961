package dev.sheaf.tune.internal.report;

import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.time;

import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.events.TaskDistribution;

/**
 * A stage's tasks as bars from the shortest to the longest, in a box of 300 by 80.
 *
 * @param bars the path of all but the longest
 * @param longest the path of that one
 */
record SpreadChart(String title, String caption, String bars, String longest) {
  private static final int WIDTH = 300;
  private static final int HEIGHT = 80;

  static SpreadChart of(Stage stage) {
    TaskDistribution spread = stage.spread;
    int[] times = spread.times();
    StringBuilder bars = new StringBuilder();
    for (int i = 0; i < times.length - 1; i++) {
      bars.append(bar(times, i));
    }
    return new SpreadChart(
        "Stage " + stage.label() + " " + stage.callSite(),
        "%s: shortest %s, median %s, longest %s"
            .formatted(
                count(spread.tasks(), "task"),
                time(spread.percentileMs(0)),
                time(spread.percentileMs(50)),
                time(spread.percentileMs(100))),
        bars.toString(),
        bar(times, times.length - 1));
  }

  private static String bar(int[] times, int index) {
    int left = index * WIDTH / times.length;
    int right = (index + 1) * WIDTH / times.length - (times.length <= 50 ? 1 : 0);
    long height = Math.max(1, (long) times[index] * HEIGHT / Math.max(1, times[times.length - 1]));
    return "M" + left + " " + HEIGHT + "v-" + height + "H" + right + "V" + HEIGHT + "Z";
  }
}
