package dev.sheaf.bench.tuning;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Makes a long log out of a real one, and reads a file as plainly as Java can. */
public final class LongLog {
  private static final Pattern STAGE = Pattern.compile("(?<=\"Stage ID\":)");

  private LongLog() {}

  /**
   * Repeats a log until it has a size, and returns the number of copies. An event log repeats only
   * its jobs, stages and tasks, and each copy has stages of its own, as a long application would.
   */
  public static int write(Path seed, Path target, long bytes) throws IOException {
    String whole = Files.readString(seed);
    String repeated =
        STAGE.matcher(whole).find()
            ? whole
                .lines()
                .filter(line -> STAGE.matcher(line).find())
                .collect(joining("\n", "", "\n"))
            : whole;
    String[] first = STAGE.split(whole, -1);
    String[] later = STAGE.split(repeated, -1);
    int copies = 0;
    try (OutputStream out = Files.newOutputStream(target)) {
      for (long written = 0; written < bytes; ) {
        byte[] copy =
            String.join(Integer.toString(++copies), written == 0 ? first : later).getBytes(UTF_8);
        out.write(copy);
        written += copy.length;
      }
    }
    return copies;
  }

  /** Counts the lines of each file given. */
  public static void main(String[] args) throws IOException {
    for (String file : args) {
      try (BufferedReader reader = Files.newBufferedReader(Path.of(file))) {
        System.out.println(reader.lines().count());
      }
    }
  }
}
