package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Display.bytes;
import static dev.sheaf.tune.internal.NanMath.GB;
import static dev.sheaf.tune.internal.NanMath.MB;
import static dev.sheaf.tune.internal.NanMath.known;

import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.JobSettings;
import dev.sheaf.tune.internal.gc.GcLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Advice on what to measure next. None of it says that a setting is wrong. */
final class MeasurementRules {
  private static final double HEAVY = 256 * MB;

  private final JobFacts facts;
  private final Proposal proposal;

  MeasurementRules(JobFacts facts, Proposal proposal) {
    this.facts = facts;
    this.proposal = proposal;
  }

  void serialization() {
    Application app = facts.app;
    if (app == null
        || !app.settings().logged()
        || app.settings().get("spark.plugins").contains("SheafPlugin")) {
      return;
    }
    double shuffled = (double) app.totals.shuffleWritten();
    double cached = facts.caches().isEmpty() ? 0 : facts.cached() * app.workers().size();
    List<String> heavy = new ArrayList<>();
    // A long job shuffles many bytes at any rate, so also ask for a megabyte a second of task time.
    if (shuffled >= 10 * GB
        || (shuffled >= HEAVY && shuffled / MB >= app.totals.runMs() / 1000.0)) {
      heavy.add("shuffled " + bytes(shuffled));
    }
    if (cached >= HEAVY) {
      heavy.add("cached up to " + bytes(cached));
    } else if (!facts.caches().isEmpty() && proposal.memoryShort) {
      heavy.add("filled the heap with its cache");
    }
    List<String> stock = stockParts(app.settings());
    if (!heavy.isEmpty() && !stock.isEmpty()) {
      proposal.advise(
          "serialization",
          "Measure another serializer and codec",
          "The job %s, with %s."
              .formatted(String.join(" and ", heavy), String.join(" and ", stock)),
          "On a sample of its data, run: sheaf compare FILE",
          "Sheaf may shuffle and cache such data in less time and space. These logs cannot say by"
              + " how much; that command measures it.");
    }
  }

  private static List<String> stockParts(JobSettings settings) {
    String serializer = settings.get("spark.serializer");
    String codec = settings.get("spark.io.compression.codec").toLowerCase(Locale.ROOT);
    List<String> stock = new ArrayList<>();
    if (serializer.isEmpty() || serializer.endsWith(".JavaSerializer")) {
      stock.add("Java serialization");
    } else if (serializer.endsWith(".KryoSerializer")) {
      stock.add("Kryo");
    }
    if (codec.isEmpty() || codec.contains("lz4")) {
      stock.add("LZ4");
    }
    return stock;
  }

  void logging() {
    GcLog log = facts.log;
    String reason =
        "Only a GC log shows the pauses, the live set and the causes that sizing rests on.";
    if (log == null && facts.options.all().logsGc()) {
      proposal.advise(
          "gc-logging",
          "Add the GC logs",
          "The job's options already turn GC logging on, but no GC log of this job was given.",
          "Pass the files that they name, or the JVMs' stdout, with the event log.",
          reason);
    } else if (log == null) {
      proposal.advise(
          "gc-logging", "Turn on GC logging", "No GC log of this job was given.", turnOn(), reason);
    } else if (!log.showsPauses() || (log.pauseCount() > 0 && !known(log.clock.first()))) {
      proposal.advise(
          "gc-logging",
          "Log GC in more detail",
          log.showsPauses()
              ? "The GC log has no time stamps."
              : "The GC log shows ZGC's cycles, but not its pauses.",
          turnOn(),
          "Without them, GC's share of the time is unknown.");
    }
  }

  private String turnOn() {
    Application app = facts.job.app();
    // Spark expands APP_ID and EXECUTOR_ID since 2.4, but only for executors.
    boolean named =
        !facts.job.driver()
            && (app == null || app.sparkVersion().isEmpty() || app.sparkAtLeast(2, 4));
    String file =
        "/tmp/gc-"
            + (named ? "{{APP_ID}}-{{EXECUTOR_ID}}" : facts.job.driver() ? "driver-p%p" : "p%p")
            + ".log";
    if (facts.jdk <= 8) {
      List.of("-XX:+PrintGCDetails", "-XX:+PrintGCDateStamps", "-XX:+PrintGCTimeStamps")
          .forEach(proposal::flag);
      if (facts.options.all().words().stream().noneMatch(word -> word.startsWith("-Xloggc:"))) {
        proposal.flag("-Xloggc:" + file);
      }
    } else {
      proposal.flag("-Xlog:gc*:file=" + file + ":time,uptime,level,tags");
    }
    String master = app == null ? "" : app.settings().get("spark.master");
    return "Run the job with these options%s, and pass the files with the event log.%s"
        .formatted(
            known(facts.jdk) ? " for JDK " + (int) facts.jdk : " (JDK 9 and later; see --jdk)",
            master.startsWith("yarn")
                ? " With <LOG_DIR> in place of /tmp, YARN gathers them with its other logs."
                : master.startsWith("k8s")
                    ? " /tmp goes with the pod, so name a mounted volume instead."
                    : "");
  }
}
