package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.Display.count;
import static dev.sheaf.tune.internal.Display.option;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.or;

import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.JobSettings;

/** Advice for executors that the cluster killed, from their container's size as Spark sets it. */
record ContainerRule(JobFacts facts, Application app) {
  private static final String OVERHEAD = "spark.executor.memoryOverhead";
  private static final String YARN_OVERHEAD = "spark.yarn.executor.memoryOverhead";
  private static final double STEP = 256 * MB;

  void advise(Proposal proposal) {
    double heap = or(facts.configuredHeap, facts.heap);
    if (app.containerKills() == 0 || !known(heap)) {
      return;
    }
    JobSettings settings = app.settings();
    double overhead = overhead(heap);
    double python = or(settings.memory("spark.executor.pyspark.memory", 0), 0);
    // Before 3.0 on YARN and 3.1 on Kubernetes, off-heap memory had to fit in the overhead.
    boolean added = !app.sparkBefore(3, onKubernetes() ? 1 : 0);
    double offHeap = settings.offHeap();
    double wanted =
        Math.max(
                2 * overhead,
                Math.max(0.2 * or(proposal.heap, heap), 2 * overhead(or(proposal.heap, heap))))
            + (added ? 0 : offHeap);
    String raised = option(Math.ceil(wanted / STEP) * STEP);
    String key = app.sparkBefore(2, 3) ? YARN_OVERHEAD : OVERHEAD;
    proposal.set(key, raised);
    proposal.advise(
        "container-killed",
        "Executors outgrow their containers",
        "The cluster killed %s for using more than %s: a heap of %s%s%s and %s of overhead."
            .formatted(
                count((double) app.containerKills(), "executor"),
                bytes(heap + overhead + python + (added ? offHeap : 0)),
                bytes(heap),
                python > 0 ? ", " + bytes(python) + " for Python" : "",
                added && offHeap > 0 ? ", " + bytes(offHeap) + " off the heap" : "",
                bytes(overhead)),
        "Raise %s to %s.".formatted(key, raised),
        "That memory lies outside the heap, in buffers, native code or Python workers. A larger"
            + " heap would not hold it.",
        facts.failureMs());
  }

  private double overhead(double heap) {
    JobSettings settings = app.settings();
    double set = or(settings.memory(OVERHEAD, UNKNOWN), settings.memory(YARN_OVERHEAD, UNKNOWN));
    if (settings.get("spark.master").startsWith("mesos")) {
      set = settings.memory("spark.mesos.executor.memoryOverhead", UNKNOWN);
    }
    double factor = 0.1;
    if (onKubernetes()) {
      factor =
          or(
              settings.number("spark.kubernetes.memoryOverheadFactor", UNKNOWN),
              settings.get("spark.kubernetes.resource.type").matches("python|r") ? 0.4 : factor);
    }
    if (!app.sparkBefore(3, 3)) {
      factor = or(settings.number("spark.executor.memoryOverheadFactor", UNKNOWN), factor);
    }
    double least =
        app.sparkBefore(4, 0)
            ? UNKNOWN
            : settings.memory("spark.executor.minMemoryOverhead", UNKNOWN);
    return or(set, Math.max(or(least, 384 * MB), Math.floor(factor * heap / MB) * MB));
  }

  private boolean onKubernetes() {
    String master = app.settings().get("spark.master");
    return master.startsWith("k8s") || master.isEmpty();
  }
}
