package dev.sheaf.tune.internal.events;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what a stage is made of: its operators, its settings and the RDDs that it persists. */
final class StageReader {
  /** The most partitions whose uses are tracked at once, which bounds memory. */
  private static final int FOLLOWED = 200_000;

  private final Application app;

  /** Stages share equal names and settings, since a long application has very many. */
  private final Map<String, String> names = new HashMap<>();

  private final Map<JsonNode, JobSettings> settings = new HashMap<>();

  /** By the prefix of their blocks' names, the least recently used first. */
  private final Map<String, PersistedRdd> persisted = new LinkedHashMap<>(16, 0.75f, true);

  private long followed;

  StageReader(Application app) {
    this.app = app;
  }

  void submitted(Stage stage, JsonNode event) {
    JsonNode info = event.path("Stage Info");
    stage.name = names.computeIfAbsent(EventLogReader.text(info, "Stage Name"), name -> name);
    stage.settings = settings.computeIfAbsent(event.path("Properties"), app.settings::with);
    JsonNode last = null;
    JsonNode lastPersisted = null;
    int persistedRdds = 0;
    for (JsonNode rdd : info.path("RDD Info")) {
      Operator.addAll(rdd, stage.operators);
      last = later(last, rdd);
      JsonNode level = rdd.path("Storage Level");
      boolean disk = level.path("Use Disk").asBoolean();
      if (disk || level.path("Use Memory").asBoolean()) {
        lastPersisted = later(lastPersisted, rdd);
        persistedRdds++;
      }
      if (onHeap(level) && (stage.cache == null || id(rdd) > stage.cache.rdd())) {
        stage.cache = new Cache(id(rdd), level.path("Deserialized").asBoolean(), disk);
      }
    }
    // After a union or coalesce, a task's partition is not the RDD's.
    if (last != null
        && lastPersisted != null
        && partitions(last) <= FOLLOWED
        && partitions(last) == partitions(lastPersisted)) {
      stage.whole = info.path("Number of Tasks").asInt() == partitions(last);
      stage.cacheUse = new CacheUse(persisted(lastPersisted, persistedRdds > 1));
    }
  }

  private PersistedRdd persisted(JsonNode rdd, boolean derived) {
    boolean memoryOnly = !rdd.at("/Storage Level/Use Disk").asBoolean();
    PersistedRdd known = persisted.get("rdd_" + id(rdd));
    if (known == null) {
      known = new PersistedRdd(id(rdd), partitions(rdd), memoryOnly, derived);
      followed += known.partitions;
      while (followed > FOLLOWED) {
        unpersisted(persisted.values().iterator().next().id);
      }
      persisted.put("rdd_" + known.id, known);
    }
    return known;
  }

  /** Takes a block such as {@code rdd_4_17}. */
  void blockUpdated(String block, long bytes) {
    PersistedRdd rdd = persisted.get(block.substring(0, block.lastIndexOf('_')));
    if (rdd != null) {
      rdd.blockUpdated(block, bytes);
    }
  }

  void unpersisted(int id) {
    PersistedRdd rdd = persisted.remove("rdd_" + id);
    if (rdd != null) {
      rdd.finish();
      followed -= rdd.partitions;
    }
  }

  void finish() {
    persisted.values().forEach(PersistedRdd::finish);
    persisted.clear();
    app.stages().forEach(stage -> stage.spread.finish());
  }

  static boolean onHeap(JsonNode level) {
    return level.path("Use Memory").asBoolean() && !level.path("Use Off Heap").asBoolean();
  }

  private static JsonNode later(@Nullable JsonNode rdd, JsonNode other) {
    return rdd != null && id(rdd) > id(other) ? rdd : other;
  }

  private static int id(JsonNode rdd) {
    return rdd.path("RDD ID").asInt();
  }

  private static int partitions(JsonNode rdd) {
    return Math.max(0, rdd.path("Number of Partitions").asInt());
  }
}
