package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;

import dev.sheaf.tune.internal.gc.Collector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The JVM as it will be once the advice so far is taken. Each rule starts from this, not from the
 * JVM as it was, which is what keeps two pieces of advice from contradicting each other.
 */
final class Proposal {
  final List<Advice> advice = new ArrayList<>();
  final Map<String, String> settings = new LinkedHashMap<>();
  final List<String> added = new ArrayList<>();

  /** The names of the flags that must go. */
  final Set<String> dropped = new HashSet<>();

  double heap;
  @Nullable Collector collector;

  /** The heap that a cache needs, if it does not fit now. */
  double cacheHeap = UNKNOWN;

  /** The young generation, if a rule has set it. */
  double young = UNKNOWN;

  /** The bytes that will be allocated between collections, if a rule has raised that. */
  double betweenCollections = UNKNOWN;

  /** Whether a rule has changed a size within the heap. */
  boolean resized;

  /** Whether a rule has found the heap too full. */
  boolean memoryShort;

  /** Whether a rule has found that objects are promoted too early. */
  boolean survivorsOverflow;

  /** Whether objects that were humongous will now go to Eden. */
  boolean regionsGrown;

  private final JobOptions options;
  private final List<String> values = new ArrayList<>();

  Proposal(JobFacts facts) {
    heap = facts.heap;
    collector = facts.collector;
    options = facts.options;
  }

  /** The largest survivor space with which Spark still starts. */
  double largestSurvivor() {
    boolean bound = JobFacts.hasFixedGenerations(collector) && heap >= JobFacts.LEAST_HEAP;
    return bound ? 0.95 * (heap - JobFacts.LEAST_HEAP) : Double.POSITIVE_INFINITY;
  }

  void set(String key, String value) {
    settings.put(key, value);
    values.add(key + "=" + value);
  }

  /** Adds a flag in place of any of its name, unless it is in force and stays so. */
  void flag(String flag) {
    String name = JvmOptions.name(flag);
    if (!added.contains(flag) && (dropped.contains(name) || !options.all().inForce(flag))) {
      dropped.add(name);
      added.add(flag);
      values.add(flag);
    }
  }

  void drop(List<String> names) {
    dropped.addAll(names);
  }

  boolean drops(String flag) {
    return dropped.contains(JvmOptions.name(flag));
  }

  /** Whether the advice in progress has set anything that was not already in force. */
  boolean changes() {
    return !values.isEmpty();
  }

  /** Records a piece of advice, with all the settings and flags added since the previous one. */
  void advise(String rule, String title, String evidence, String action, String reason) {
    advise(rule, title, evidence, action, reason, UNKNOWN);
  }

  void advise(
      String rule, String title, String evidence, String action, String reason, double costMs) {
    advice.add(new Advice(rule, title, evidence, action, reason, List.copyOf(values), costMs));
    values.clear();
  }
}
