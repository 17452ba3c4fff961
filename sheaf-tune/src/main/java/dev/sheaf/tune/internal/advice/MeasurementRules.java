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

  private final Evidence e;
  private final Proposal p;

  MeasurementRules(Evidence evidence, Proposal proposal) {
    e = evidence;
    p = proposal;
  }

  void serialization() {
    Application app = e.app;
    if (app == null
        || !app.settings().logged()
        || app.settings().get("spark.plugins").contains("SheafPlugin")) {
      return;
    }
    double shuffled = (double) app.totals.shuffleWritten();
    double cached = e.caches().isEmpty() ? 0 : e.cached() * app.workers().size();
    List<String> heavy = new ArrayList<>();
    // A megabyte a second of task time tells a shuffle that matters from a long job's trickle.
    if (shuffled >= 10 * GB
        || (shuffled >= HEAVY && shuffled / MB >= app.totals.runMs() / 1000.0)) {
      heavy.add("shuffled " + bytes(shuffled));
    }
    if (cached >= HEAVY) {
      heavy.add("cached up to " + bytes(cached));
    } else if (!e.caches().isEmpty() && p.memoryShort) {
      heavy.add("filled the heap with its cache");
    }
    List<String> stock = stockParts(app.settings());
    if (!heavy.isEmpty() && !stock.isEmpty()) {
      p.advise(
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
    GcLog log = e.log;
    String reason =
        "Only a GC log shows the pauses, the live set and the causes that sizing rests on.";
    if (log == null && e.options.all().logsGc()) {
      p.advise(
          "gc-logging",
          "Add the GC logs",
          "The job's options already turn GC logging on, but no GC log of this job was given.",
          "Pass the files that they name, or the JVMs' stdout, with the event log.",
          reason);
    } else if (log == null) {
      p.advise(
          "gc-logging", "Turn on GC logging", "No GC log of this job was given.", turnOn(), reason);
    } else if (!log.showsPauses() || (log.pauseCount() > 0 && !known(log.clock.first()))) {
      p.advise(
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
    Application app = e.job.app();
    // Spark fills in both names since 2.4, but only for executors.
    boolean named =
        !e.job.driver() && (app == null || app.sparkVersion().isEmpty() || app.sparkAtLeast(2, 4));
    String file =
        "/tmp/gc-"
            + (named ? "{{APP_ID}}-{{EXECUTOR_ID}}" : e.job.driver() ? "driver-p%p" : "p%p")
            + ".log";
    if (e.jdk <= 8) {
      List.of("-XX:+PrintGCDetails", "-XX:+PrintGCDateStamps", "-XX:+PrintGCTimeStamps")
          .forEach(p::flag);
      if (e.options.all().words().stream().noneMatch(word -> word.startsWith("-Xloggc:"))) {
        p.flag("-Xloggc:" + file);
      }
    } else {
      p.flag("-Xlog:gc*:file=" + file + ":time,uptime,level,tags");
    }
    String master = app == null ? "" : app.settings().get("spark.master");
    return "Run the job with these options%s, and pass the files with the event log.%s"
        .formatted(
            known(e.jdk) ? " for JDK " + (int) e.jdk : " (JDK 9 and later; see --jdk)",
            master.startsWith("yarn")
                ? " With <LOG_DIR> in place of /tmp, YARN gathers them with its other logs."
                : master.startsWith("k8s")
                    ? " /tmp goes with the pod, so name a mounted volume instead."
                    : "");
  }
}
