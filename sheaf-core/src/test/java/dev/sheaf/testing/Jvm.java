package dev.sheaf.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs a program in another JVM, with the tests' class path and no options but those given. */
public final class Jvm {
  private Jvm() {}

  /** Returns what the program printed. It must end with success. */
  public static String run(Path directory, List<String> options, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    Path output = Files.createTempFile(directory, "output", ".txt");
    var builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    Process child = builder.start();
    try {
      assertThat(child.waitFor(5, TimeUnit.MINUTES)).as("the child ended").isTrue();
    } finally {
      child.destroyForcibly();
    }
    String printed = Files.readString(output);
    assertThat(child.exitValue()).as(printed).isZero();
    return printed;
  }
}
