package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.NanMath.GB;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.advice.JobFacts.COSTLY;
import static java.util.stream.Collectors.joining;

import dev.sheaf.tune.internal.advice.StageLoss.Remedy;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Stage;
import dev.sheaf.tune.internal.events.TaskDistribution.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers the stages' losses. Those with one cause and one kind of remedy make one finding. */
final class StageRules {
  /** A finding, whose evidence and remedy are those of its worst stage. */
  private record Group(StageLoss worst, int stages, double ms) {
    Group plus(Group other) {
      return new Group(
          other.worst.ms() > worst.ms() ? other.worst : worst,
          stages + other.stages,
          ms + other.ms);
    }
  }

  private final JobFacts facts;
  private final Application app;
  private final Map<String, Group> groups = new LinkedHashMap<>();

  StageRules(JobFacts facts, Application app) {
    this.facts = facts;
    this.app = app;
    SkewRule skew = new SkewRule(app, facts.load);
    PartitionRules partitions = new PartitionRules(app, facts.load);
    for (Stage stage : app.stages()) {
      Optional<StageLoss> uneven = skew.find(stage).filter(loss -> loss.ms() >= 100);
      Optional<StageLoss> spill = partitions.spill(stage);
      Work slowest = stage.spread.slowest();
      // More partitions would not stop the spills of one large key, so these count as skew.
      if (uneven.filter(loss -> loss.rule().equals("skew")).isPresent()
          && spill.isPresent()
          && slowest != null
          && slowest.spilled() > stage.totals.spilledFromMemory() / 2) {
        add(uneven.get(), Math.max(uneven.get().ms(), spill.get().ms()));
      } else {
        uneven.ifPresent(loss -> add(loss, loss.ms()));
        spill.ifPresent(loss -> add(loss, loss.ms()));
      }
      if (uneven.isEmpty()) {
        partitions.tooFew(stage).ifPresent(loss -> add(loss, loss.ms()));
      }
      partitions.tooMany(stage).ifPresent(loss -> add(loss, loss.ms()));
      results(stage).ifPresent(loss -> add(loss, loss.ms()));
    }
  }

  private void add(StageLoss loss, double ms) {
    if (ms >= 0) {
      String kind = loss.rule() + loss.remedy().action().replaceAll("\\d+", "");
      groups.merge(kind, new Group(loss, 1, ms), Group::plus);
    }
  }

  private double resultLimit() {
    double limit = or(app.settings().memory("spark.driver.maxResultSize", GB), GB);
    return limit > 0 ? limit : Double.POSITIVE_INFINITY;
  }

  private Optional<StageLoss> results(Stage stage) {
    double size = (double) stage.totals.resultBytes();
    if (!stage.resultTooLarge() && size < Math.min(64 * MB, resultLimit() / 2)) {
      return Optional.empty();
    }
    return Optional.of(
        new StageLoss(
            "large-results",
            stage,
            stage.resultTooLarge()
                ? or(app.durationMs(), 0)
                : facts.load.clockMs(stage, (double) stage.totals.resultMs()),
            "returns too much to the driver",
            stage.resultTooLarge()
                ? "It failed because its results passed spark.driver.maxResultSize, %s."
                    .formatted(bytes(resultLimit()))
                : "Its tasks returned %s.%s"
                    .formatted(
                        bytes(size),
                        Double.isFinite(resultLimit())
                            ? " At "
                                + bytes(resultLimit())
                                + ", spark.driver.maxResultSize fails the job."
                            : ""),
            Remedy.inCode(
                "Write the result from the executors, or aggregate or limit it before collect or"
                    + " toPandas. If this is the side of a join that is broadcast, do not broadcast"
                    + " it.",
                "One JVM must fetch, decode and hold it all. A higher limit would only move the"
                    + " failure to the driver's heap.")));
  }

  /**
   * Whether a finding is large enough to report. An inferred loss must be larger than a measured
   * one.
   */
  private boolean matters(Group group) {
    Stage stage = group.worst.stage();
    return switch (group.worst.rule()) {
      case "spill" -> facts.matters(group.ms, COSTLY / 2);
      case "large-results" ->
          stage.resultTooLarge()
              || (double) stage.totals.resultBytes() >= Math.min(GB / 4, resultLimit() / 2)
              || facts.matters(group.ms, COSTLY / 2);
      default -> facts.matters(group.ms, COSTLY);
    };
  }

  /** Advises on each finding. Where two want one setting, the costlier one decides its value. */
  void advise(Proposal proposal) {
    List<Group> found = new ArrayList<>(groups.values());
    found.removeIf(group -> !matters(group));
    found.sort(Comparator.comparingDouble(group -> -group.ms));
    for (Group group : found) {
      StageLoss loss = group.worst;
      Stage stage = loss.stage();
      Map<String, String> settings = new LinkedHashMap<>(loss.remedy().settings());
      settings.replaceAll(proposal.settings::getOrDefault);
      settings.forEach(proposal::set);
      String inCode =
          settings.keySet().stream()
              .filter(key -> !stage.settings().get(key).equals(app.settings().get(key)))
              .collect(joining(" and "));
      String action = loss.remedy().action();
      if (!inCode.isEmpty()) {
        action +=
            " The job's code sets %s, which overrides --conf: change it there.".formatted(inCode);
      }
      proposal.advise(
          loss.rule(),
          "Stage %s%s %s".formatted(stage.label(), StageLoss.place(stage), loss.title()),
          loss.evidence()
              + (group.stages > 1
                  ? " The cost includes " + count(group.stages - 1, "more such stage") + "."
                  : ""),
          action,
          loss.remedy().reason(),
          group.ms);
    }
  }
}
