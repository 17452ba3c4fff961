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
public record Submission(TuningJob job, double scale, Map<String, String> conf) {
  private static final String MEMORY = "spark.driver.memory";
  private static final String OPTIONS = "spark.driver.extraJavaOptions";

  /** What a job printed, and how long its process ran. */
  public record Outcome(String result, double ms) {}

  /** The job before any advice. */
  public static Submission of(TuningJob job, double scale) {
    Map<String, String> conf = new TreeMap<>(job.settings());
    conf.put(
        OPTIONS,
        "-XX:+Use%sGC %s -Xlog:gc*:file=gc.log:time,uptime,level,tags:filecount=0"
            .formatted(job.collector(), job.flags()));
    return new Submission(job, scale, conf);
  }

  /** Applies the lines that end the output of {@code sheaf tune}. A real shell splits them. */
  public Submission advisedBy(String summary) throws IOException, InterruptedException {
    int first = summary.indexOf("  --conf ");
    String pasted = first < 0 ? "" : summary.substring(first);
    return with(
        Jvms.run(null, List.of("sh", "-c", "printf '%s\\n' " + pasted))
            .lines()
            .filter(word -> word.contains("="))
            .toList());
  }

  /** Applies values of the forms {@code spark.key=value} and {@code -Xflag}. */
  public Submission with(List<String> values) {
    Map<String, String> advised = new TreeMap<>(conf);
    for (String value : values) {
      if (value.startsWith("-")) {
        advised.merge(OPTIONS, " " + value, String::concat);
      } else {
        String[] setting = value.split("=", 2);
        advised.put(setting[0], setting[1]);
      }
    }
    return new Submission(job, scale, advised);
  }

  /** Runs the job in a new folder, and leaves its GC log and event log there. */
  public Outcome run(Path folder) throws IOException, InterruptedException {
    Map<String, String> all = new TreeMap<>(conf);
    all.put("spark.master", "local[2]");
    all.put("spark.app.name", job.title());
    all.put("spark.driver.host", "127.0.0.1");
    all.put("spark.driver.bindAddress", "127.0.0.1");
    all.put("spark.ui.enabled", "false");
    all.put("spark.eventLog.enabled", "true");
    all.put("spark.eventLog.compress", "false");
    all.put("spark.eventLog.rolling.enabled", "false");
    all.put("spark.eventLog.dir", Files.createDirectories(folder).toUri().toString());
    List<String> arguments = List.of(job.name(), Double.toString(scale));
    long start = System.nanoTime();
    String result = launch(folder, all, arguments);
    return new Outcome(result, (double) (System.nanoTime() - start) / 1e6);
  }

  private static String launch(Path folder, Map<String, String> conf, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> options = new ArrayList<>(words(JavaModuleOptions.defaultModuleOptions()));
    options.add("-Xmx" + conf.get(MEMORY));
    options.addAll(words(conf.getOrDefault(OPTIONS, "")));
    conf.forEach((key, value) -> options.add("-D" + key + "=" + value));
    // The vector module does nothing for these jobs but print a warning.
    options.removeIf(option -> option.startsWith("--add-modules"));
    return Jvms.java(folder, options, TuningJob.class, arguments);
  }

  private static List<String> words(String options) {
    return List.of(options.strip().split("\\s+", -1));
  }
}
