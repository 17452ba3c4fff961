package dev.sheaf.bench;

import dev.sheaf.bench.Scoreboard.Ratio;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import dev.sheaf.cli.jobs.TempDirectory;
import dev.sheaf.cli.jobs.TimedJob;
import dev.sheaf.cli.jobs.Workload;
import dev.sheaf.cli.records.RecordSource;
import dev.sheaf.spark.SheafFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "files", description = "Saving and reading an RDD, beside saveAsObjectFile.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FilesCommand implements Callable<Integer> {
  private static final int TASKS = 4;
  private static final int WARM_UP_DIVISOR = 4;

  @Spec CommandSpec spec;
  @Mixin ShapeOption shapeOption;

  @Option(names = "--records", description = "Records held in memory. Default: ${DEFAULT-VALUE}.")
  int records = 1_000_000;

  @Option(
      names = "--passes",
      description =
          "How many times a job saves those records. Hadoop's local file system starts some thirty"
              + " processes for each job, which would rule a short one. Default: ${DEFAULT-VALUE}.")
  int passes = 5;

  @Option(names = "--codec", description = "The codec of Sheaf's files. Default: ${DEFAULT-VALUE}.")
  String codec = "sheaf";

  @Option(names = "--quick", description = "One timed run instead of the median of three.")
  boolean quick;

  private final Scoreboard scores = new Scoreboard();

  @Override
  public Integer call() throws IOException {
    if (records < TASKS * WARM_UP_DIVISOR) {
      throw new ParameterException(
          spec.commandLine(), "--records is too small to split into tasks");
    }
    if (passes < 1) {
      throw new ParameterException(spec.commandLine(), "--passes must be at least 1");
    }
    PrintWriter out = spec.commandLine().getOut();
    try (TempDirectory scratch = new TempDirectory();
        JavaSparkContext spark = LocalSpark.start(Contender.JAVA, scratch.path())) {
      Path folder = scratch.path().resolve("saved");
      for (RecordShape shape : shapeOption.available(out)) {
        spec.commandLine().getErr().println(shape);
        RecordSource source = shape.source(records / TASKS);
        warmUp(spark, shape, source, folder);
        measure(spark, shape, source, folder);
      }
    }
    out.printf(
        "%nSheafFiles with %s beside Java's saveAsObjectFile and objectFile, %,d records on %d"
            + " threads, elapsed time to save and read, and bytes, per record:%n%n%s",
        codec,
        (long) records * passes,
        LocalSpark.THREADS,
        scores.table("shape", Ratio.of(Peer.SHEAF, Peer.JAVA)));
    return 0;
  }

  /** Runs each way twice on a part of the input, and checks what comes back. */
  private void warmUp(JavaSparkContext spark, RecordShape shape, RecordSource source, Path folder)
      throws IOException {
    try (Workload input = new Workload(source, records / WARM_UP_DIVISOR, TASKS)) {
      for (Peer peer : List.of(Peer.JAVA, Peer.SHEAF, Peer.JAVA, Peer.SHEAF)) {
        JavaRDD<Object> back = saveAndOpen(spark, peer, input.rdd(spark, 1), folder);
        long digest = TimedJob.digest(back);
        if (digest != input.digest() || back.count() != input.records()) {
          throw new IllegalStateException(peer + " changed the " + shape);
        }
        FileUtils.deleteDirectory(folder.toFile());
      }
    }
  }

  /** The two take turns, in an order that flips, so that a noisy spell falls on both. */
  private void measure(JavaSparkContext spark, RecordShape shape, RecordSource source, Path folder)
      throws IOException {
    try (Workload input = Workload.settled(source, records, TASKS)) {
      List<Peer> order = new ArrayList<>(List.of(Peer.JAVA, Peer.SHEAF));
      for (int round = 0; round < (quick ? 1 : 3); round++) {
        for (Peer peer : order) {
          long start = System.nanoTime();
          long count = saveAndOpen(spark, peer, input.rdd(spark, passes), folder).count();
          double nanos = (double) (System.nanoTime() - start);
          double bytes = (double) FileUtils.sizeOfDirectory(folder.toFile());
          scores.add(
              shape.toString(), peer.title(), nanos / (double) count, bytes / (double) count);
          FileUtils.deleteDirectory(folder.toFile());
        }
        Collections.reverse(order);
      }
    }
  }

  private JavaRDD<Object> saveAndOpen(
      JavaSparkContext spark, Peer peer, JavaRDD<Object> rdd, Path folder) {
    String path = folder.toUri().toString();
    if (peer == Peer.JAVA) {
      rdd.saveAsObjectFile(path);
      return spark.objectFile(path);
    }
    SheafFiles.save(rdd, path, codec);
    return SheafFiles.read(spark, path, Object.class, RecordShape.CLASSES.toArray(Class<?>[]::new));
  }
}
