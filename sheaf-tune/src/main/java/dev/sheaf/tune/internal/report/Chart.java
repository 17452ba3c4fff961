package dev.sheaf.tune.internal.report;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.NanMath.min;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.NanMath;
import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.gc.Timeline;
import dev.sheaf.tune.internal.gc.Timeline.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Heap, pauses and stages on one time axis, as shapes whose number no log's length affects. */
final class Chart {
  private static final int LEFT = 72;
  private static final int WIDTH = 912;
  private static final int HEAP_HEIGHT = 160;
  private static final int PAUSE_HEIGHT = 90;
  private static final int LANE = 22;
  private static final int LANES = 8;
  private static final int STAGES = 400;
  private static final double[] TICKS_MS = {
    1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 2e4, 3e4, 6e4, 12e4, 3e5, 6e5, 12e5,
    18e5, 36e5, 72e5, 216e5, 432e5, 864e5
  };

  record Shape(String style, String path) {}

  record Label(String style, int x, int y, String text) {}

  record Bar(
      String style, int x, int y, int width, int textX, int textY, String text, String tip) {}

  record Key(String style, String text) {}

  record Drawing(
      String title,
      int height,
      List<Shape> shapes,
      List<Label> labels,
      List<Bar> bars,
      List<Key> keys) {}

  private final List<Shape> shapes = new ArrayList<>();
  private final List<Label> labels = new ArrayList<>();
  private final List<Bar> bars = new ArrayList<>();
  private final List<Key> keys = new ArrayList<>();
  private final double offset;
  private final double from;
  private final double span;

  /** The height drawn so far. */
  private int y;

  private Chart(double offset, double from, double span) {
    this.offset = offset;
    this.from = from;
    this.span = span;
  }

  /**
   * Draws a log's times, moved by {@code offset}, above the stages. Empty if nothing has a time.
   */
  static Optional<Drawing> of(
      String title, @Nullable GcLog log, double offset, List<Stage> stages) {
    double from = stages.stream().mapToDouble(Stage::start).reduce(UNKNOWN, NanMath::min);
    double to = stages.stream().mapToDouble(Stage::end).reduce(UNKNOWN, NanMath::max);
    boolean timed = log != null && !log.timeline.slices().isEmpty();
    if (log != null && timed) {
      from = min(from, Math.min(log.clock.first(), log.timeline.slices().get(0).start()) + offset);
      to = max(to, log.clock.last() + offset);
    }
    if (!(to > from)) {
      return Optional.empty();
    }
    Chart chart = new Chart(offset, from, to - from);
    if (log != null && timed) {
      chart.heap(log.timeline);
      chart.pauses(log);
    }
    chart.stages(stages);
    chart.timeAxis();
    return Optional.of(
        new Drawing(title, chart.y, chart.shapes, chart.labels, chart.bars, chart.keys));
  }

  private int x(double time) {
    return (int) Math.max(0, Math.min(WIDTH, Math.round((time - from) / span * WIDTH)));
  }

  /** A figure of the slices in each column of pixels. */
  private double[] columns(
      Timeline timeline, ToDoubleFunction<Slice> figure, DoubleBinaryOperator pick) {
    double[] columns = new double[WIDTH + 1];
    Arrays.fill(columns, UNKNOWN);
    for (Slice slice : timeline.slices()) {
      int column = x((slice.start() + slice.end()) / 2 + offset);
      columns[column] = pick.applyAsDouble(columns[column], figure.applyAsDouble(slice));
    }
    return columns;
  }

  private static double highest(double[] columns) {
    return Arrays.stream(columns).reduce(UNKNOWN, NanMath::max);
  }

  /** Starts a panel, with its title and scale, and returns its base line. */
  private int panel(String title, int height, double top, DoubleFunction<String> words) {
    labels.add(new Label("panel", LEFT, y + 20, title));
    int base = y + 30 + height;
    for (int step = 0; step <= 2; step++) {
      int level = base - step * height / 2;
      shapes.add(new Shape("grid", "M" + LEFT + " " + level + "h" + WIDTH));
      labels.add(
          new Label("scale", LEFT - 8, level + 4, step == 0 ? "0" : words.apply(top * step / 2)));
    }
    y = base + 6;
    return base;
  }

  private void heap(Timeline timeline) {
    double[] peaks = columns(timeline, Slice::peak, NanMath::max);
    double[] troughs = columns(timeline, Slice::trough, NanMath::min);
    double[] capacities = columns(timeline, Slice::capacity, NanMath::max);
    double top = max(highest(peaks), highest(capacities));
    if (!(top > 0)) {
      return;
    }
    int base = panel("Heap", HEAP_HEIGHT, top, Display::bytes);
    double scale = HEAP_HEIGHT / top;
    shapes.add(new Shape("before", area(peaks, base, scale)));
    shapes.add(new Shape("after", area(troughs, base, scale)));
    shapes.add(new Shape("capacity", line(capacities, base, scale)));
    keys.add(new Key("before", "in use before a collection"));
    keys.add(new Key("after", "after it"));
    keys.add(new Key("capacity", "heap size"));
  }

  private static String line(double[] columns, int base, double scale) {
    StringBuilder path = new StringBuilder();
    for (int x = 0; x <= WIDTH; x++) {
      if (known(columns[x])) {
        path.append(path.isEmpty() ? 'M' : 'L')
            .append(LEFT + x)
            .append(' ')
            .append(base - Math.round(columns[x] * scale));
      }
    }
    return path.toString();
  }

  private static String area(double[] columns, int base, double scale) {
    String line = line(columns, base, scale);
    return line.isEmpty()
        ? ""
        : line + "V" + base + "H" + line.substring(1, line.indexOf(' ')) + "Z";
  }

  private void pauses(GcLog log) {
    double top = log.pauses.longestMs();
    if (!(top > 0)) {
      return;
    }
    int base = panel("Pauses", PAUSE_HEIGHT, top, Display::time);
    strokes("pause", "pause", log.timeline, base, slice -> slice.longestMs() / top * PAUSE_HEIGHT);
    strokes(
        "full",
        "full collection",
        log.fullTimeline,
        base,
        slice -> slice.longestMs() / top * PAUSE_HEIGHT);
    if (strokes("humongous", "humongous allocation", log.humongousTimeline, y + 6, slice -> 6)) {
      y += 9;
    }
    if (strokes(
        "failure", "evacuation or promotion failure", log.failureTimeline, y + 6, slice -> 6)) {
      y += 9;
    }
  }

  private boolean strokes(
      String style, String key, Timeline timeline, int base, ToDoubleFunction<Slice> height) {
    double[] heights = new double[WIDTH + 1];
    for (Slice slice : timeline.slices()) { // A long pause is as wide as it lasted.
      for (int x = x(slice.start() + offset); x <= x(slice.end() + offset); x++) {
        heights[x] = max(heights[x], height.applyAsDouble(slice));
      }
    }
    StringBuilder path = new StringBuilder();
    for (int x = 0; x <= WIDTH; x++) {
      if (heights[x] > 0) {
        path.append('M')
            .append(LEFT + x)
            .append(' ')
            .append(base)
            .append("v-")
            .append(Math.max(1, Math.round(heights[x])));
      }
    }
    if (!path.isEmpty()) {
      shapes.add(new Shape(style, path.toString()));
      keys.add(new Key(style, key));
    }
    return !path.isEmpty();
  }

  private void stages(List<Stage> all) {
    List<Stage> stages =
        all.stream()
            .filter(stage -> known(stage.start()))
            .sorted(Comparator.comparingDouble(stage -> stage.start() - stage.end()))
            .limit(STAGES)
            .sorted(Comparator.comparingDouble(Stage::start))
            .toList();
    if (stages.isEmpty()) {
      return;
    }
    labels.add(
        new Label(
            "panel",
            LEFT,
            y + 20,
            stages.size() == STAGES ? "The " + STAGES + " longest stages" : "Stages"));
    int[] laneEnds = new int[LANES];
    int lanes = 1;
    for (Stage stage : stages) {
      int start = x(stage.start());
      int lane = 0;
      while (lane < LANES - 1 && laneEnds[lane] > start) {
        lane++;
      }
      laneEnds[lane] = x(stage.end());
      lanes = Math.max(lanes, lane + 1);
      bars.add(
          bar(stage, LEFT + start, y + 28 + lane * LANE, Math.max(1, x(stage.end()) - start - 1)));
    }
    y += 30 + lanes * LANE;
    keys.add(new Key("calm", "stage with GC under 10% of task time"));
    keys.add(new Key("warm", "under 30%"));
    keys.add(new Key("hot", "more"));
  }

  private static Bar bar(Stage stage, int x, int y, int width) {
    double share = or(stage.totals.gcShare(), 0);
    String name = stage.label() + " " + stage.callSite();
    int letters = (width - 6) / 7;
    String tip =
        "Stage %s: %s in %s, GC %s of task time"
            .formatted(
                name,
                Display.count((double) stage.totals.tasks(), "task"),
                Display.time(stage.end() - stage.start()),
                Display.percent(share));
    return new Bar(
        share < 0.1 ? "calm" : share < 0.3 ? "warm" : "hot",
        x,
        y,
        width,
        x + 4,
        y + 14,
        letters > 12
            ? Display.shortened(name, letters)
            : letters >= stage.label().length() ? stage.label() : "",
        tip);
  }

  private void timeAxis() {
    double tick =
        Arrays.stream(TICKS_MS).filter(ms -> span / ms <= 10).findFirst().orElse(span / 10);
    shapes.add(new Shape("axis", "M" + LEFT + " " + (y + 4) + "h" + WIDTH));
    for (int i = 0; i * tick <= span; i++) {
      int x = LEFT + x(from + i * tick);
      shapes.add(0, new Shape("grid", "M" + x + " 30V" + (y + 9)));
      String text =
          tick >= 60_000 && i * tick < 300_000
              ? Math.round(i * tick / 60_000) + " min"
              : Display.time(i * tick);
      labels.add(new Label("tick", x, y + 23, i == 0 ? "0" : text));
    }
    y += 30;
  }
}
