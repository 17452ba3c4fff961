package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.NanMath.sum;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.input.Lines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the parts of one event log. A line of a type that is of no use is never parsed. */
public final class EventLogReader {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern EVENT =
      Pattern.compile("\"Event\" ?: ?\"(?:SparkListener|org\\.apache\\.spark\\.|DBCEvent)");
  private static final Pattern TYPE = Pattern.compile("\"Event\" ?: ?\"([^\"]*+)\"");
  private static final Pattern CONTAINER = Pattern.compile("container_[e\\d_]+\\d");
  private static final Pattern CONTAINER_KILL =
      Pattern.compile(
          "(?i)exceeding (?:physical |virtual )?memory limits|beyond (?:physical|virtual|the"
              + " '\\w+') memory|OOMKilled|container OOM");
  private static final Pattern HEAP_EXHAUSTED =
      Pattern.compile("(?i)Java heap space|GC overhead limit|JVM OOM|(?:code|status):? 52\\b");

  /** How Spark starts every line. */
  private static final String START = "{\"Event\":\"";

  private static final String ACCUMULABLES = "\"Accumulables\":[";

  /** Parts of events that are of no use, and may run to megabytes. */
  private static final Set<String> UNUSED =
      Set.of("Accumulables", "Details", "Classpath Entries", "Hadoop Properties");

  private static final Set<String> UNUSED_AT_END = Set.of("Accumulables", "Details", "RDD Info");

  private final Application app;
  private final boolean keepTasks;
  private final StageReader stages;
  private final Map<String, Consumer<JsonNode>> handlers =
      Map.ofEntries(
          Map.entry("SparkListenerLogStart", this::logStart),
          Map.entry("DBCEventLoggingListenerMetadata", this::logStart),
          Map.entry("SparkListenerApplicationStart", this::applicationStart),
          Map.entry("SparkListenerApplicationEnd", this::applicationEnd),
          Map.entry("SparkListenerEnvironmentUpdate", this::environment),
          Map.entry("SparkListenerExecutorAdded", this::executorAdded),
          Map.entry("SparkListenerExecutorRemoved", this::executorRemoved),
          Map.entry("SparkListenerBlockManagerAdded", this::blockManagerAdded),
          Map.entry("SparkListenerBlockUpdated", this::blockUpdated),
          Map.entry("SparkListenerUnpersistRDD", this::unpersisted),
          Map.entry("SparkListenerJobEnd", this::jobEnd),
          Map.entry("SparkListenerStageSubmitted", this::stageSubmitted),
          Map.entry("SparkListenerStageCompleted", this::stageCompleted),
          Map.entry("SparkListenerStageExecutorMetrics", this::stageMetrics));

  /** Creates a reader. With {@code keepTasks}, each task's times are kept for a join to GC logs. */
  public EventLogReader(Path name, List<String> notes, boolean keepTasks) {
    this.app = new Application(name);
    this.keepTasks = keepTasks;
    this.stages = new StageReader(app);
    app.notes.addAll(notes);
  }

  /** Whether a file that starts so is an event log. */
  public static boolean recognises(String head) {
    Matcher event = EVENT.matcher(head);
    while (event.find()) {
      // An application's own output may quote an event, but not from the start of a line.
      int line =
          Math.max(head.lastIndexOf('\n', event.start()), head.lastIndexOf('\r', event.start()));
      int brace = head.indexOf('{', line + 1);
      if (brace >= 0 && brace <= line + 4) { // There is room for a byte order mark.
        return true;
      }
    }
    return false;
  }

  public void read(Path file, Lines lines) {
    while (lines.next()) {
      try {
        accept(lines);
      } catch (IOException e) {
        // An unfinished log ends within a line, and is reported as unfinished.
        app.unparsedLines += lines.cut() ? 0 : 1;
      }
    }
    if (lines.broken() && !file.toString().endsWith(".inprogress")) {
      app.notes.add(
          file.getFileName() + " is cut short or damaged: the figures cover what came before.");
    }
  }

  public Application finish() {
    stages.finish();
    return app;
  }

  private void accept(Lines lines) throws IOException {
    String type = type(lines);
    if (type.equals("SparkListenerTaskEnd")) {
      TaskEnd task = new TaskEnd();
      try (JsonParser json = open(lines, withoutAccumulables(lines))) {
        task.read(json);
      }
      app.add(task, keepTasks);
      return;
    }
    Consumer<JsonNode> handler = handlers.get(type);
    if (handler != null) {
      Set<String> unused = type.endsWith("StageCompleted") ? UNUSED_AT_END : UNUSED;
      try (JsonParser json = open(lines, lines.start())) {
        handler.accept(tree(json, field -> !unused.contains(field)));
      }
    }
  }

  private static String type(Lines lines) throws IOException {
    String start =
        new String(
            lines.buffer(), lines.start(), Math.min(128, lines.end() - lines.start()), ISO_8859_1);
    int quote = start.indexOf('"', START.length());
    if (start.startsWith(START) && quote > 0) {
      return start.substring(START.length(), quote);
    }
    Matcher type = TYPE.matcher(lines.text()); // Some tool has written the line again.
    if (type.find()) {
      return type.group(1);
    } else if (start.isBlank()) {
      return "";
    }
    throw new IOException("Not an event");
  }

  /**
   * Removes a task's accumulables, which repeat its metrics and are over half of its line. It moves
   * the start of the line over that list, and returns the line's new offset. Neither marker can
   * occur within a string, where its quotes would be escaped.
   */
  private static int withoutAccumulables(Lines lines) {
    String line = lines.overlong() ? "" : lines.text();
    int list = line.indexOf(ACCUMULABLES);
    int from = list + ACCUMULABLES.length();
    int to = list < 0 ? -1 : line.indexOf("]},\"Task ", from);
    if (to < 0) {
      return lines.start();
    }
    System.arraycopy(
        lines.buffer(), lines.start(), lines.buffer(), lines.start() + to - from, from);
    return lines.start() + to - from;
  }

  private static JsonParser open(Lines lines, int start) throws IOException {
    JsonParser json =
        lines.overlong()
            ? JSON.createParser(lines.stream())
            : JSON.createParser(lines.buffer(), start, lines.end() - start);
    json.nextToken();
    if (!json.isExpectedStartObjectToken()) {
      throw new IOException("Not an object");
    }
    return json;
  }

  private static JsonNode tree(JsonParser json, Predicate<String> wanted) throws IOException {
    ObjectNode node = JSON.createObjectNode();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      if (!wanted.test(name)) {
        json.skipChildren();
      } else if (json.isExpectedStartObjectToken()) {
        node.set(name, tree(json, name.equals("Properties") ? JobSettings::perStage : wanted));
      } else {
        node.set(name, JSON.readTree(json));
      }
    }
    return node;
  }

  private void logStart(JsonNode event) {
    app.sparkVersion = text(event, "Spark Version");
  }

  private void applicationStart(JsonNode event) {
    app.id = text(event, "App ID");
    app.name = text(event, "App Name");
    app.saw(event.path("Timestamp").asLong());
    Executor driver = app.executor(Executor.DRIVER);
    driver.added = number(event, "Timestamp");
    driver.container = container(event.path("Driver Logs"));
  }

  private void applicationEnd(JsonNode event) {
    app.finished = true;
    app.saw(event.path("Timestamp").asLong());
  }

  /** Counts a job that failed, but not one that adaptive execution cancelled. */
  private void jobEnd(JsonNode event) {
    String message = event.at("/Job Result/Exception/Message").asText("");
    if (message.startsWith("Job aborted") || message.endsWith("SparkContext was shut down")) {
      app.failedJobs++;
    }
  }

  private void environment(JsonNode event) {
    app.settings = JobSettings.of(event);
  }

  private void executorAdded(JsonNode event) {
    Executor executor = app.executor(text(event, "Executor ID"));
    executor.added = or(executor.added, number(event, "Timestamp"));
    if (!known(executor.cores)) {
      executor.cores = number(event.path("Executor Info"), "Total Cores");
      app.liveCores = sum(app.liveCores, executor.cores);
    }
    executor.container = container(event.path("Executor Info"));
  }

  /** Keeps only the kind of the reason, whose text may quote the executor's whole command line. */
  private void executorRemoved(JsonNode event) {
    app.remove(text(event, "Executor ID"));
    String reason = event.path("Removed Reason").asText("");
    if (HEAP_EXHAUSTED.matcher(reason).find()) {
      app.outOfMemory++;
    } else if (CONTAINER_KILL.matcher(reason).find()) {
      app.containerKills++;
    }
  }

  private void blockManagerAdded(JsonNode event) {
    app.executor(text(event.path("Block Manager ID"), "Executor ID")).unifiedMemory =
        or(number(event, "Maximum Onheap Memory"), number(event, "Maximum Memory"));
  }

  private void blockUpdated(JsonNode event) {
    JsonNode info = event.path("Block Updated Info");
    String block = text(info, "Block ID");
    JsonNode level = info.path("Storage Level");
    if (block.startsWith("rdd_")) {
      app.executor(text(info.path("Block Manager ID"), "Executor ID"))
          .updateBlock(block, StageReader.onHeap(level) ? info.path("Memory Size").asLong() : 0);
      stages.blockUpdated(
          block, Math.max(info.path("Memory Size").asLong(), info.path("Disk Size").asLong()));
    }
  }

  private void unpersisted(JsonNode event) {
    app.executors().forEach(executor -> executor.dropBlocks(event.path("RDD ID").asInt()));
    stages.unpersisted(event.path("RDD ID").asInt());
  }

  private void stageSubmitted(JsonNode event) {
    stages.submitted(stage(event.path("Stage Info")), event);
  }

  private void stageCompleted(JsonNode event) {
    Stage stage = stage(event.path("Stage Info"));
    stage.spread.finish();
    stage.resultTooLarge =
        event.at("/Stage Info/Failure Reason").asText("").contains("maxResultSize");
  }

  private void stageMetrics(JsonNode event) {
    Executor executor = app.executor(text(event, "Executor ID"));
    Peaks peaks = new Peaks();
    try (JsonParser json = event.path("Executor Metrics").traverse()) {
      json.nextToken();
      peaks.read(json);
    } catch (IOException e) {
      app.unparsedLines++;
    }
    executor.peaks.raise(peaks);
    if (app.local() || !executor.id.equals(Executor.DRIVER)) {
      stage(event).addStorage(peaks.storage());
    }
  }

  private Stage stage(JsonNode node) {
    return app.stage(node.path("Stage ID").asInt(), node.path("Stage Attempt ID").asInt());
  }

  private static String container(JsonNode links) {
    Matcher container = CONTAINER.matcher(links.toString());
    return container.find() ? container.group() : "";
  }

  static String text(JsonNode node, String field) {
    return Display.shortened(node.path(field).asText(""), 200);
  }

  private static double number(JsonNode node, String field) {
    return node.path(field).asDouble(UNKNOWN);
  }
}
