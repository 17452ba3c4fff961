package dev.sheaf.tune.internal.job;

import static dev.sheaf.tune.internal.NanMath.GB;
import static dev.sheaf.tune.internal.NanMath.UNKNOWN;

import dev.sheaf.tune.internal.Display;
import dev.sheaf.tune.internal.events.Application;
import dev.sheaf.tune.internal.events.Executor;
import dev.sheaf.tune.internal.gc.GcLog;
import dev.sheaf.tune.internal.input.LogSources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds each GC log's application and executor: by its path, and failing that by its timing. */
public final class LogMatcher {
  private static final Pattern APP_ID =
      Pattern.compile(
          "application_\\d{10,}_\\d+|app-\\d{14}-\\d+|spark-[0-9a-f]{32}|local-\\d{13}");
  private static final Pattern EXECUTOR_ID =
      Pattern.compile("(?:^|[^a-zA-Z0-9]|exec|executor)(\\d{1,6}|driver)(?![a-zA-Z0-9])");

  /** How far the clocks of two machines may differ, and a JVM outlive its application. */
  private static final double SLACK_MS = 60_000;

  /** The most pairs of log and executor for which an offset is searched. */
  private static final int MAX_SEARCHES = 400;

  /** Likewise, for which a known offset is checked. */
  private static final int MAX_CHECKS = 50_000;

  private final Logs logs;
  private final boolean oneKindOfLog;

  private LogMatcher(Logs logs) {
    this.logs = logs;
    oneKindOfLog = logs.gcLogs.stream().map(GcLog::collector).distinct().count() == 1;
  }

  public static List<Job> jobs(Logs logs) {
    return new LogMatcher(logs).join();
  }

  private List<Job> join() {
    Map<Application, List<Jvm>> placed = new HashMap<>();
    Map<String, List<Jvm>> loose = new LinkedHashMap<>();
    for (GcLog log : logs.gcLogs) {
      Application app = application(log);
      if (app == null) {
        loose
            .computeIfAbsent(kind(log), unused -> new ArrayList<>())
            .add(new Jvm(log, null, UNKNOWN));
      } else {
        placed.computeIfAbsent(app, unused -> new ArrayList<>()).add(place(log, app));
      }
    }
    List<Job> jobs = new ArrayList<>();
    for (Application app : logs.applications) {
      List<Jvm> workers = new ArrayList<>(placed.getOrDefault(app, List.of()));
      List<Jvm> driver =
          app.local() ? List.of() : workers.stream().filter(LogMatcher::isDriver).toList();
      workers.removeAll(driver);
      String name = app.id().isEmpty() ? app.file.toString() : app.name() + " (" + app.id() + ")";
      jobs.add(new Job(name, app, app.local(), workers));
      if (!driver.isEmpty()) {
        jobs.add(new Job("The driver of " + name, app, true, driver));
      }
    }
    for (List<Jvm> jvms : loose.values()) {
      GcLog first = jvms.get(0).log();
      String others = jvms.size() == 1 ? "" : " and " + Display.count(jvms.size() - 1, "other log");
      jobs.add(new Job(first.file() + others, null, namesDriver(first), jvms));
    }
    return jobs;
  }

  private static boolean isDriver(Jvm jvm) {
    return jvm.executor() != null && jvm.executor().id.equals(Executor.DRIVER);
  }

  private static boolean namesDriver(GcLog log) {
    return namedExecutors(log).contains(Executor.DRIVER);
  }

  /** A key that groups the logs of one job's executors. A log without a header gets its own. */
  private static String kind(GcLog log) {
    String app = namedApplication(log);
    boolean alone = app.isEmpty() && Double.isNaN(log.maxHeap());
    return alone
        ? log.file().toString()
        : app + namesDriver(log) + log.collector() + log.jdk() + log.maxHeap();
  }

  private @Nullable Application application(GcLog log) {
    String path = path(log);
    List<Application> named =
        logs.applications.stream()
            .filter(app -> mentions(path, app.id()) || owner(path, app).isPresent())
            .toList();
    if (named.size() == 1) {
      return named.get(0);
    } else if (named.isEmpty() && !namedApplication(log).isEmpty()) {
      return logs.applications.stream()
          .filter(app -> app.id().isEmpty() && mentions(app.file.toString(), namedApplication(log)))
          .findFirst()
          .orElse(null);
    }
    // Several attempts share an application's name, and many logs carry none.
    List<Application> possible =
        (named.isEmpty() ? logs.applications : named)
            .stream().filter(app -> compatible(log, app)).toList();
    if (possible.size() == 1
        && (log.clock.dated() || (logs.applications.size() == 1 && oneKindOfLog))) {
      return possible.get(0);
    }
    Application best = null;
    double least = 1;
    for (Application app : possible) {
      Optional<Fit> fit = bestFit(log, app.workers());
      if (fit.isPresent() && fit.get().alignment.error() < least) {
        least = fit.get().alignment.error();
        best = app;
      }
    }
    return best;
  }

  private static boolean compatible(GcLog log, Application app) {
    if (lacksExecutorsHeap(log, app) && lacksDriversHeap(log, app)) {
      return false;
    } else if (Math.abs(log.jdk() - app.settings().jdk()) > 0 && !log.clock.dated()) {
      return false;
    }
    return !log.clock.dated()
        || (log.clock.first() < app.end() + SLACK_MS && log.clock.last() > app.start() - SLACK_MS);
  }

  /**
   * Whether the log contradicts the executors' heap. Only an explicit setting counts, since a
   * cluster may have its own default.
   */
  private static boolean lacksExecutorsHeap(GcLog log, Application app) {
    return !app.local()
        && log.contradictsHeap(app.settings().memory("spark.executor.memory", UNKNOWN));
  }

  private static boolean lacksDriversHeap(GcLog log, Application app) {
    return log.contradictsHeap(app.settings().memory("spark.driver.memory", GB));
  }

  private record Fit(Executor executor, ClockAlignment alignment) {}

  private Jvm place(GcLog log, Application app) {
    Optional<Executor> named = owner(path(log), app);
    List<Executor> workers = app.workers();
    boolean driversHeap = lacksExecutorsHeap(log, app) && !lacksDriversHeap(log, app);
    boolean certain = mentions(path(log), app.id()) || named.isPresent() || namesDriver(log);
    List<String> ids = namedExecutors(log);
    if (driversHeap && (!certain || ids.isEmpty())) {
      ids = List.of(Executor.DRIVER);
      certain = true;
    }
    for (String id : ids) {
      named = named.or(() -> app.executors().stream().filter(e -> e.id.equals(id)).findFirst());
    }
    if (named.isEmpty() && workers.size() == 1) {
      named = Optional.of(workers.get(0));
    }
    Optional<Fit> fit = named.map(executor -> new Fit(executor, ClockAlignment.of(log, executor)));
    if (fit.isEmpty() || !(certain || fit.get().alignment.convincing())) {
      fit = Optional.ofNullable(bestFit(log, workers).orElse(fit.orElse(null)));
    }
    return fit.map(found -> new Jvm(log, found.executor, found.alignment.offset()))
        .orElse(new Jvm(log, null, UNKNOWN));
  }

  private Optional<Fit> bestFit(GcLog log, List<Executor> executors) {
    if ((long) executors.size() * logs.gcLogs.size()
        > (log.clock.dated() ? MAX_CHECKS : MAX_SEARCHES)) {
      return Optional.empty();
    }
    return executors.stream()
        .map(executor -> new Fit(executor, ClockAlignment.of(log, executor)))
        .filter(fit -> fit.alignment.convincing())
        .min(Comparator.comparingDouble(fit -> fit.alignment.error()));
  }

  private static Optional<Executor> owner(String path, Application app) {
    return path.contains("container_")
        ? app.executors().stream().filter(e -> mentions(path, e.container())).findFirst()
        : Optional.empty();
  }

  private static boolean mentions(String path, String id) {
    int at = id.isEmpty() ? -1 : path.lastIndexOf(id);
    int past = at + id.length();
    return at >= 0 && (past == path.length() || !Character.isDigit(path.charAt(past)));
  }

  private static String namedApplication(GcLog log) {
    Matcher id = APP_ID.matcher(path(log));
    return id.find() ? id.group() : "";
  }

  /** The numbers in the file's name and then in its folder's, as in {@code app-.../3/stdout}. */
  private static List<String> namedExecutors(GcLog log) {
    Path folder = log.file().toAbsolutePath().normalize().getParent();
    List<String> ids = new ArrayList<>();
    for (String name :
        List.of(
            LogSources.stem(log.file()),
            folder == null ? "" : String.valueOf(folder.getFileName()))) {
      int first = ids.size();
      EXECUTOR_ID
          .matcher(APP_ID.matcher(name).replaceAll(""))
          .results()
          .forEach(id -> ids.add(first, id.group(1)));
    }
    return ids;
  }

  private static String path(GcLog log) {
    return log.file().toAbsolutePath().normalize().toString();
  }
}
