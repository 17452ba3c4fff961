package dev.sheaf.tune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A JDK that tests can start: the one that runs them, or the one that SHEAF_SECOND_JDK names. */
record Jdk(Path home) {
  static List<Jdk> all() {
    return Stream.of(System.getProperty("java.home"), System.getenv("SHEAF_SECOND_JDK"))
        .filter(Objects::nonNull)
        .map(home -> new Jdk(Path.of(home)))
        .toList();
  }

  int release() throws IOException {
    return Integer.parseInt(
        Files.readString(home.resolve("release"))
            .replaceAll("(?s).*JAVA_VERSION=\"(\\d+).*", "$1"));
  }

  /** Runs {@code java}, which must succeed, and returns all that it printed. */
  String java(Path folder, List<String> arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(home.resolve("bin/java").toString()));
    command.addAll(arguments);
    return run(folder, command);
  }

  static String run(Path folder, List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s printed:%n%s", command, output).isZero();
    return output;
  }
}
