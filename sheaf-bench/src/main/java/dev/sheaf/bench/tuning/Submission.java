package dev.sheaf.bench.tuning;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.launcher.JavaModuleOptions;

/**
 * A job and its settings, started as {@code spark-submit} starts one in local mode: the driver's
 * memory and Java options go to a new JVM, and all settings to Spark.
 */
public record Submission(BadJob job, double scale, Map<String, String> conf) {
  private static final String MEMORY = "spark.driver.memory";
  private static final String OPTIONS = "spark.driver.extraJavaOptions";

  /** What a job printed, and how long its JVM ran. */
  public record Outcome(String result, double ms) {}

  /** The job as badly tuned. Its logs are named relative to the folder that it runs in. */
  public static Submission of(BadJob job, double scale, String collector) {
    Map<String, String> conf = new TreeMap<>(job.settings());
    conf.putIfAbsent(MEMORY, "1g");
    conf.put(
        OPTIONS,
        "-XX:+Use%sGC %s -Xlog:gc*:file=gc.log:time,uptime,level,tags:filecount=0"
            .formatted(collector, job.flags()));
    return new Submission(job, scale, conf);
  }

  /** Applies the lines that end the output of {@code sheaf tune}. A real shell splits them. */
  public Submission advisedBy(String summary) throws IOException, InterruptedException {
    Map<String, String> advised = new TreeMap<>(conf);
    for (String word :
        Jvms.run(null, List.of("sh", "-c", "printf '%s\\n' " + pasted(summary))).lines().toList()) {
      int equals = word.indexOf('=');
      if (equals > 0) {
        advised.put(word.substring(0, equals), word.substring(equals + 1));
      }
    }
    return new Submission(job, scale, advised);
  }

  /** The {@code --conf} lines of a summary. */
  public static String pasted(String summary) {
    int first = summary.indexOf("  --conf ");
    return first < 0 ? "" : summary.substring(first);
  }

  /** Runs the job, and leaves its GC log and event log in a new folder. */
  public Outcome run(Path folder, String... moreOptions) throws IOException, InterruptedException {
    Map<String, String> all = new TreeMap<>(conf);
    all.put("spark.master", "local[2]");
    all.put("spark.app.name", job.title);
    all.put("spark.driver.host", "127.0.0.1");
    all.put("spark.driver.bindAddress", "127.0.0.1");
    all.put("spark.ui.enabled", "false");
    all.put("spark.eventLog.enabled", "true");
    all.put("spark.eventLog.compress", "false");
    all.put("spark.eventLog.rolling.enabled", "false");
    all.put("spark.eventLog.dir", Files.createDirectories(folder).toUri().toString());
    List<String> options = new ArrayList<>(words(JavaModuleOptions.defaultModuleOptions()));
    options.add("-Xmx" + all.get(MEMORY));
    options.addAll(words(all.getOrDefault(OPTIONS, "")));
    options.addAll(List.of(moreOptions));
    all.forEach((key, value) -> options.add("-D" + key + "=" + value));
    // The vector module does nothing for these jobs but print a warning.
    options.removeIf(option -> option.startsWith("--add-modules"));
    long start = System.nanoTime();
    String result =
        Jvms.java(folder, options, BadJob.class, List.of(job.name(), Double.toString(scale)));
    return new Outcome(result, (double) (System.nanoTime() - start) / 1e6);
  }

  private static List<String> words(String options) {
    return List.of(options.strip().split("\\s+", -1));
  }
}
