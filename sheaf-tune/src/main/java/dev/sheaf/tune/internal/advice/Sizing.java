package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.megabytes;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.gc.Collector;

/**
 * The size of Eden and of the young generation, for logs and for plans alike.
 *
 * @param working how the sizes were reached
 */
record Sizing(double young, String working) {
  private static final double DEFAULT_BLOCK = 128 * MB;
  private static final int DEFAULT_TASKS = 4;

  /**
   * Eden holds the working set of each running task, which is two to three times its input block.
   *
   * @param room the largest young generation that leaves the old one enough
   * @param leastEden what the rate of collections calls for, if that is known
   */
  static Sizing of(
      JobFacts facts, Proposal proposal, double room, String roomReason, double leastEden) {
    // Parallel may give a survivor space a third of the young generation, and the others an eighth.
    double startable =
        proposal.largestSurvivor()
            * (proposal.collector == Collector.PARALLEL || proposal.collector == null ? 3 : 8);
    return startable < room
        ? within(facts, startable, "Spark needs 450 MB of heap beside a survivor space", leastEden)
        : within(facts, room, roomReason, leastEden);
  }

  private static Sizing within(JobFacts facts, double room, String roomReason, double leastEden) {
    double tasks = or(facts.concurrentTasks(), DEFAULT_TASKS);
    double given = facts.hints.blockSize();
    double measured = Math.ceil(facts.measuredBlock() / MB) * MB;
    double block = or(given, or(measured, DEFAULT_BLOCK));
    int factor = tasks * 3 * block * 4 / 3 <= room ? 3 : 2;
    double eden = tasks * factor * block;
    String working =
        "%s%s x %d x a block of %s%s gives an Eden of %s."
            .formatted(
                count(tasks, "task"),
                known(facts.concurrentTasks()) ? "" : " (assumed; see --cores)",
                factor,
                megabytes(block),
                known(given) ? "" : known(measured) ? " (measured)" : " (assumed)",
                megabytes(eden));
    if (leastEden > eden && eden * 4 / 3 < room) {
      eden = Math.ceil(leastEden / (24 * MB)) * 24 * MB;
      working +=
          " This job's rate of collections calls for %s."
              .formatted(eden * 4 / 3 > room ? "more" : megabytes(eden));
    }
    double young = Math.ceil(eden * 4 / 3 / MB) * MB;
    if (young > room) {
      young = Math.max(1, Math.floor(room / (4 * MB))) * 4 * MB;
      working +=
          " But %s, so the young generation stops at %s.".formatted(roomReason, megabytes(young));
    } else {
      working += " The young generation is 4/3 of that, to hold the survivor spaces too.";
    }
    return new Sizing(young, working);
  }

  double eden() {
    return young * 3 / 4;
  }
}
