package dev.sheaf.bench.tuning;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.cli.Main;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs programs to their end, and returns what they printed. */
public final class Jvms {
  private Jvms() {}

  /** Runs a class in a JVM of its own, with this one's class path, in a folder or in this one's. */
  public static String java(
      @Nullable Path folder, List<String> options, Class<?> main, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(arguments);
    return run(folder, command);
  }

  /** Runs {@code sheaf tune} as its launcher does, but in a heap of 256 MB. */
  public static String tune(List<String> arguments) throws IOException, InterruptedException {
    List<String> all = new ArrayList<>(List.of("tune"));
    all.addAll(arguments);
    return java(
        null,
        List.of("-Xmx256m", "-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"),
        Main.class,
        all);
  }

  static String run(@Nullable Path folder, List<String> command)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(Redirect.INHERIT);
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process = builder.directory(folder == null ? null : folder.toFile()).start();
    try {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IOException("Exit status " + process.exitValue() + " after: " + output);
      }
      return output;
    } finally {
      process.destroy();
    }
  }
}
