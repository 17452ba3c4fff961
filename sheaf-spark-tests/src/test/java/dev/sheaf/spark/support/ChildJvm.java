package dev.sheaf.spark.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Another JVM with the tests' class path and Spark's options. Closing it ends it. */
public final class ChildJvm implements AutoCloseable {
  private final Process process;
  private final Path output;

  public ChildJvm(Path directory, String maxHeap, String mainClass, String... arguments)
      throws IOException {
    this(System.getProperty("java.class.path"), directory, maxHeap, mainClass, arguments);
  }

  ChildJvm(String classPath, Path directory, String maxHeap, String mainClass, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx" + maxHeap, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("--add-opens"))
        .forEach(command::add);
    command.add(mainClass);
    command.addAll(List.of(arguments));

    output = Files.createDirectories(directory).resolve("output.txt");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().put("CLASSPATH", classPath);
    process = builder.start();
  }

  /** Runs a program to its end, which must be a success, and returns what it printed. */
  public static String run(Path directory, String maxHeap, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    try (ChildJvm jvm = new ChildJvm(directory, maxHeap, main.getName(), arguments)) {
      int status = jvm.process.waitFor();
      assertThat(status).as("exit status after:%n%s", jvm.output()).isZero();
      return jvm.output();
    }
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public String output() throws IOException {
    return Files.readString(output);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
