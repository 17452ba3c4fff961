package dev.sheaf.tune.internal.report;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sheaf.tune.internal.advice.Advice;
import dev.sheaf.tune.internal.advice.JobReview;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Cache;
import dev.sheaf.tune.internal.events.Executor;
import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.events.TaskTotals;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.job.GcExposure;
import dev.sheaf.tune.internal.job.Jvm;
import dev.sheaf.tune.internal.job.PauseImpact;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Everything as JSON. An unknown figure is {@code null}. */
public final class JsonReport {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII) // Some of it can steer a terminal.
          .build();
  private static final int STAGES = 100;

  private JsonReport() {}

  public static String of(Analysis analysis, @Nullable RunComparison comparison) {
    ObjectNode root = analysis(analysis);
    if (comparison != null) {
      comparison(root.putObject("comparison"), comparison);
      root.set("before", analysis(comparison.before()));
    }
    try {
      return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(root) + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ObjectNode analysis(Analysis analysis) {
    ObjectNode root = JSON.createObjectNode().put("verdict", analysis.verdict());
    ArrayNode gcLogs = root.putArray("gcLogs");
    ArrayNode applications = root.putArray("applications");
    ArrayNode advice = root.putArray("advice");
    ArrayNode jobs = root.putArray("jobs");
    // Logs and applications are listed in the order given, and jobs by urgency.
    Map<Object, ObjectNode> entries = new HashMap<>();
    for (JobReview review : analysis.reviews()) {
      String name = review.job().name();
      review.job().jvms().forEach(jvm -> entries.put(jvm.log(), gcLog(jvm).put("job", name)));
      Application app = review.job().tasksOf();
      if (app != null) {
        entries.put(app, application(app, review).put("job", name));
      }
      review.advice().forEach(piece -> advice(advice.addObject().put("job", name), piece));
      job(jobs.addObject(), review);
    }
    analysis.logs().gcLogs.forEach(log -> gcLogs.add(entries.get(log)));
    analysis.logs().applications.forEach(app -> applications.add(entries.get(app)));
    ArrayNode skipped = root.putArray("skipped");
    analysis
        .logs()
        .skipped
        .forEach(
            file ->
                skipped
                    .addObject()
                    .put("file", file.file().toString())
                    .put("reason", file.reason()));
    return root;
  }

  private static ObjectNode gcLog(Jvm jvm) {
    GcLog log = jvm.log();
    ObjectNode node = JSON.createObjectNode().put("file", log.file().toString());
    node.put("collector", Objects.toString(log.collector(), null));
    whole(node, "pauses", log.pauseCount());
    node.put("fullCollections", log.pauses.namedFull());
    decimal(node, "totalPauseMs", log.pauseMs());
    decimal(node, "maxPauseMs", log.pauses.longestMs());
    node.put("unparsedLines", log.unparsedLines());
    texts(node, "files", log.files());
    Executor executor = jvm.executor();
    node.put("executor", executor == null ? null : executor.id);
    whole(node, "jdk", log.jdk());
    whole(node, "maxHeapBytes", log.maxHeap());
    whole(node, "regionBytes", log.regionSize());
    decimal(node, "spanMs", log.spanMs());
    decimal(node, "pauseShare", log.pauseShare());
    for (int percent : new int[] {50, 90, 99}) {
      decimal(node, "p" + percent + "PauseMs", log.pauses.percentileMs(percent));
    }
    whole(node, "minorCollections", log.minorCount());
    whole(node, "cycles", log.cycleCount());
    node.put("fullCollectionsLoggedAsMinor", log.pauses.full.count() - log.pauses.namedFull());
    log.pauses.fullCauses().forEach(node.putObject("fullCauses")::put);
    whole(node, "allocationBytesPerSecond", log.allocationRate());
    whole(node, "promotionBytesPerSecond", log.promotionRate());
    whole(node, "liveSetBytes", log.heap.liveSet());
    whole(node, "humongousAllocations", log.humongousCount());
    whole(node, "peakHumongousBytes", log.heap.peakHumongous());
    whole(node, "evacuationFailures", log.failureCount());
    whole(node, "stalls", log.stallCount());
    decimal(node, "waitedMs", log.waitedMs());
    texts(node, "notes", log.notes());
    return node;
  }

  private static ObjectNode application(Application app, JobReview review) {
    ObjectNode node = JSON.createObjectNode().put("file", app.file.toString());
    node.put("id", emptyToNull(app.id())).put("name", emptyToNull(app.name()));
    totals(node, app.totals);
    decimal(node, "gcShare", review.taskShare());
    node.put("sparkVersion", emptyToNull(app.sparkVersion())).put("finished", app.finished());
    whole(node, "durationMs", app.durationMs());
    node.put("executors", app.workers().size());
    whole(node, "peakStorageBytes", app.highest(executor -> executor.peaks.storage()));
    node.put("unparsedLines", app.unparsedLines());
    PauseImpact impact = review.job().impact();
    ArrayNode stages = node.putArray("worstStages");
    for (Stage stage : impact.worstStages(STAGES)) {
      stage(stages.addObject(), stage, impact);
    }
    ArrayNode longest = node.putArray("longestStages");
    for (Stage stage : Findings.longestStages(app, STAGES)) {
      stage(longest.addObject(), stage, impact);
    }
    ArrayNode tasks = node.putArray("worstTasks");
    for (PauseImpact.PausedTask paused : impact.worstTasks()) {
      ObjectNode entry =
          tasks.addObject().put("id", paused.task().id()).put("stage", paused.stage().id);
      entry.put("executor", paused.executor()).put("durationMs", paused.task().ms());
      exposure(entry.put("jvmGcTimeMs", paused.task().gcMs()), paused.exposure());
    }
    texts(node, "notes", app.notes());
    return node;
  }

  private static void stage(ObjectNode node, Stage stage, PauseImpact impact) {
    node.put("id", stage.id).put("attempt", stage.attempt).put("name", emptyToNull(stage.name()));
    totals(node, stage.totals);
    whole(node, "durationMs", stage.durationMs());
    whole(node, "medianTaskMs", stage.spread.percentileMs(50));
    whole(node, "longestTaskMs", stage.spread.percentileMs(100));
    Cache cache = stage.cache();
    node.put("cache", cache == null ? "none" : cache.form());
    whole(node, "cachedBytes", stage.cachedBytes());
    whole(node, "peakStorageBytes", stage.peakStorage());
    exposure(node, impact.of(stage));
  }

  private static void totals(ObjectNode node, TaskTotals totals) {
    node.put("tasks", totals.tasks())
        .put("executorRunTimeMs", totals.runMs())
        .put("jvmGcTimeMs", totals.gcMs())
        .put("shuffleWriteBytes", totals.shuffleWritten())
        .put("shuffleReadBytes", totals.shuffleRead())
        .put("inputBytes", totals.input())
        .put("spillBytes", totals.spilledToDisk())
        .put("failedTasks", totals.failed());
  }

  private static void exposure(ObjectNode node, GcExposure exposure) {
    decimal(node, "pauseMs", exposure.pauseMs());
    whole(node, "fullCollections", exposure.fulls());
    whole(node, "humongousAllocations", exposure.humongous());
    whole(node, "evacuationFailures", exposure.failures());
  }

  private static void advice(ObjectNode node, Advice piece) {
    node.put("rule", piece.rule())
        .put("title", piece.title())
        .put("evidence", piece.evidence())
        .put("action", piece.action())
        .put("reason", piece.reason());
    whole(node, "costMs", piece.costMs());
    texts(node, "values", piece.values());
  }

  private static void job(ObjectNode node, JobReview review) {
    node.put("name", review.job().name())
        .put("status", review.status().name().toLowerCase(Locale.ROOT))
        .put("verdict", review.verdict());
    texts(node, "conf", review.conf().lines());
    review.conf().settings().forEach(node.putObject("settings")::put);
    texts(node, "addFlags", review.conf().add());
    texts(node, "removeFlags", review.conf().remove());
    node.put("confNote", emptyToNull(review.conf().note()));
    texts(node, "notes", Findings.notes(review.job()));
  }

  private static void comparison(ObjectNode node, RunComparison comparison) {
    node.put("verdict", comparison.verdict()).put("helped", comparison.helped());
    ObjectNode figures = node.putObject("figures");
    for (RunComparison.Change change : comparison.changes()) {
      ObjectNode entry = figures.putObject(change.key());
      decimal(entry, "before", change.before());
      decimal(entry, "after", change.after());
    }
    ArrayNode settings = node.putArray("settings");
    for (SettingChange setting : comparison.settings()) {
      settings
          .addObject()
          .put("name", setting.name())
          .put("before", setting.before())
          .put("after", setting.after());
    }
    ArrayNode stages = node.putArray("stages");
    for (StagePair pair : comparison.stages(STAGES)) {
      ObjectNode entry = stages.addObject().put("name", emptyToNull(pair.any().name()));
      side(entry, "before", pair.before());
      side(entry, "after", pair.after());
    }
    texts(node, "notes", comparison.notes());
  }

  private static void side(ObjectNode pair, String field, @Nullable Stage stage) {
    if (stage == null) {
      pair.putNull(field);
      return;
    }
    ObjectNode node = pair.putObject(field).put("id", stage.id).put("attempt", stage.attempt);
    totals(node, stage.totals);
    whole(node, "durationMs", stage.durationMs());
    whole(node, "cachedBytes", stage.cachedBytes());
  }

  private static void whole(ObjectNode node, String field, double figure) {
    decimal(node, field, Double.isFinite(figure) ? Math.rint(figure) : UNKNOWN);
  }

  private static void decimal(ObjectNode node, String field, double figure) {
    node.put(
        field,
        Double.isFinite(figure)
            ? BigDecimal.valueOf(figure)
                .setScale(field.endsWith("Ms") ? 3 : 5, RoundingMode.HALF_UP)
                .stripTrailingZeros()
            : null);
  }

  private static void texts(ObjectNode node, String field, List<?> values) {
    ArrayNode array = node.putArray(field);
    values.forEach(value -> array.add(value.toString()));
  }

  private static @Nullable String emptyToNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
