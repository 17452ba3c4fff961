package dev.sheaf.cli.cluster;

import static java.util.stream.Collectors.joining;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.TimedJob;
import dev.sheaf.spark.SheafPlugin;
import dev.sheaf.spark.internal.plugin.CacheSetting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * The application that {@link SparkSubmit} starts. It reads a {@link SuiteTask} from the first file
 * named, and writes its outcome to the second, or a string that says why there is none.
 */
public final class SuiteDriver {
  private static final String PLUGINS = "spark.plugins";
  private static final String CODEC = "spark.io.compression.codec";

  private SuiteDriver() {}

  public static void main(String[] args) throws IOException {
    SuiteTask task = (SuiteTask) DriverFiles.read(Path.of(args[0]));
    Contender contender = task.suite().contenders().get(task.contender());
    try (JavaSparkContext spark = new JavaSparkContext(configure(new SparkConf(), contender))) {
      String status = spark.getConf().get("spark.sheaf.status", "");
      if (status.contains("off")) {
        throw new IllegalStateException("the cluster's settings leave Sheaf with " + status);
      }
      DriverFiles.write(Path.of(args[1]), run(task, spark));
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      DriverFiles.write(
          Path.of(args[1]), String.valueOf(ExceptionUtils.getRootCause(e).getMessage()));
      throw e;
    }
  }

  /** Keeps all of the cluster's settings but its choice of serializers and codec. */
  static SparkConf configure(SparkConf conf, Contender contender) {
    String plugin = SheafPlugin.class.getName();
    Stream<String> plugins =
        Stream.of(conf.get(PLUGINS, "").split(","))
            .map(String::strip)
            .filter(name -> !name.isEmpty() && !name.equals(plugin));
    conf.remove("spark.serializer").remove(CODEC).remove(CacheSetting.KEY);
    conf.setAppName("sheaf compare: " + contender.name());
    if (contender.equals(Contender.SHEAF)) {
      plugins = Stream.concat(plugins, Stream.of(plugin));
    } else {
      conf.set("spark.serializer", contender.serializer());
      contender.settings().forEach(conf::set);
    }
    return conf.set(PLUGINS, plugins.collect(joining(",")));
  }

  private static SuiteTask.Outcome run(SuiteTask task, JavaSparkContext spark) {
    List<TimedJob> jobs = task.suite().jobs((StructType) DataType.fromJson(task.schema()));
    Broadcast<byte[]> sample = spark.broadcast(task.sample().bytes());
    int size = task.sample().size();

    List<TimedJob.Contents> contents = new ArrayList<>();
    long expected;
    try (CachedInput once = new CachedInput(spark, sample, size, 1, 1)) {
      expected = TimedJob.digest(once.rdd(spark));
      jobs.forEach(job -> contents.add(job.inspect(spark, once)));
    }

    List<SuiteTask.Score> scores = new ArrayList<>();
    try (CachedInput all = new CachedInput(spark, sample, size, task.tasks(), task.copies())) {
      for (TimedJob job : jobs) {
        // The executors' JVMs are new, so they warm up for as long as they are timed.
        for (int run = 0; run < task.runs(); run++) {
          job.time(spark, all);
        }
        DescriptiveStatistics nanos = new DescriptiveStatistics();
        for (int run = 0; run < task.runs(); run++) {
          nanos.addValue((double) job.time(spark, all).nanos());
          all.checkCached();
        }
        TimedJob.Contents found = contents.get(scores.size());
        scores.add(
            new SuiteTask.Score(
                nanos.getPercentile(50) / 1e9, found.bytes(), found.digest() == expected));
      }
    }
    return new SuiteTask.Outcome(spark.version(), scores);
  }
}
