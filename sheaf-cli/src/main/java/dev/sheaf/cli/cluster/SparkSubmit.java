package dev.sheaf.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.SheafException;
import dev.sheaf.spark.SheafPlugin;
import io.trino.tpch.LineItem;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's own {@code spark-submit}, which knows the cluster and its credentials. */
public final class SparkSubmit {
  /** How {@code spark-submit} reports a failure before the driver starts. */
  private static final Pattern LAUNCH_ERROR =
      Pattern.compile("(?m)^(?:Error:|Exception in thread \"main\") (.*)");

  private final List<String> command = new ArrayList<>();
  private final Path scratch;

  /** Finds the program under {@code SPARK_HOME}, or else on the {@code PATH}. */
  public SparkSubmit(String master, Map<String, String> settings, Path scratch) {
    this.scratch = scratch;
    command.addAll(List.of(program().toString(), "--master", master));
    settings.forEach((key, value) -> command.addAll(List.of("--conf", key + "=" + value)));
    // The driver must run here, where its files are. It needs the jar of the generated records.
    command.addAll(List.of("--deploy-mode", "client", "--class", SuiteDriver.class.getName()));
    command.addAll(List.of("--jars", uri(SheafPlugin.class) + "," + uri(LineItem.class)));
    command.add(uri(SuiteDriver.class).toString());
  }

  private static Path program() {
    String home = System.getenv("SPARK_HOME");
    Stream<Path> folders =
        home == null || home.isEmpty()
            ? Stream.of(System.getenv().getOrDefault("PATH", "").split(":")).map(Path::of)
            : Stream.of(Path.of(home, "bin"));
    return folders
        .map(folder -> folder.resolve("spark-submit").toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new SheafException(
                    "--master needs spark-submit: set SPARK_HOME to Spark's folder, or unset it"
                        + " and put spark-submit on the PATH",
                    null));
  }

  /** The jar that users deploy. */
  public static Path sheafJar() {
    return Path.of(uri(SheafPlugin.class));
  }

  private static URI uri(Class<?> type) {
    return URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString());
  }

  /** Runs one application to its end. If it fails, its log is kept. */
  public SuiteTask.Outcome run(SuiteTask task) throws IOException, InterruptedException {
    Path request = scratch.resolve("task");
    Path reply = scratch.resolve("outcome");
    Path log = scratch.resolve("spark-submit.log");
    DriverFiles.write(request, task);
    Files.deleteIfExists(reply);

    List<String> words = new ArrayList<>(command);
    words.addAll(List.of(request.toString(), reply.toString()));
    Process process =
        new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    // An application that outlived this command would go on holding the cluster.
    Thread stopper = new Thread(process::destroy);
    Runtime.getRuntime().addShutdownHook(stopper);
    int status = process.waitFor();
    Runtime.getRuntime().removeShutdownHook(stopper);

    Object answer = Files.exists(reply) ? DriverFiles.read(reply) : null;
    if (answer instanceof SuiteTask.Outcome outcome) {
      return outcome;
    }
    byte[] output = Files.readAllBytes(log);
    Path kept = Files.write(Files.createTempFile("sheaf-spark-submit-", ".log"), output);
    Matcher error = LAUNCH_ERROR.matcher(new String(output, UTF_8));
    String cause =
        answer != null
            ? answer.toString().lines().findFirst().orElse("")
            : error.find() ? error.group(1) : "it ended with status " + status;
    throw new SheafException("spark-submit: " + cause + " (its log is in " + kept + ")", null);
  }
}
