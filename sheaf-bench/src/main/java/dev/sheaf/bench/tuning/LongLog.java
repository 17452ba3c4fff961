package dev.sheaf.bench.tuning;

import static java.nio.charset.StandardCharsets.UTF_8;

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
   * Repeats a log until it has a size, and returns the number of copies. Each copy of an event log
   * has stages of its own, as a long job would.
   */
  public static int write(Path seed, Path target, long bytes) throws IOException {
    String[] pieces = STAGE.split(Files.readString(seed), -1);
    int copies = 0;
    try (OutputStream out = Files.newOutputStream(target)) {
      for (long written = 0; written < bytes; ) {
        byte[] copy = String.join(Integer.toString(++copies), pieces).getBytes(UTF_8);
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
