package dev.sheaf.bench.queries;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.LocalSpark;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import scala.Tuple2;

/**
 * Runs queries under one contender, in a JVM that runs no other. In a shared JVM, Spark's code
 * would be compiled for all contenders' streams at once, which slows each.
 */
public final class QueryClient implements AutoCloseable {
  /** A gigabyte for each task that runs at once, as an executor has by default. */
  private static final String HEAP = LocalSpark.THREADS + "g";

  /**
   * One execution of a query.
   *
   * @param nanos the time on the wall clock, planning included
   * @param shuffledBytes the size of its shuffle files
   * @param check a hash of the collected rows, or else the number of rows read from shuffles
   * @param cachedBytes the size of all cached blocks afterwards
   */
  public record Outcome(long nanos, long shuffledBytes, long check, long cachedBytes) {}

  private final Process server;
  private final Writer requests;
  private final BufferedReader answers;

  public QueryClient(Contender contender, String classPath, Path warehouse, Path scratch)
      throws IOException {
    this(contender, classPath, HEAP, warehouse, scratch);
  }

  /** Starts the JVM, with this one's options but for the size of the heap. */
  public QueryClient(
      Contender contender, String classPath, String heap, Path warehouse, Path scratch)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-Xms" + heap, "-Xmx" + heap));
    for (Tuple2<String, String> setting : LocalSpark.conf(contender, scratch).getAll()) {
      command.add("-D" + setting._1() + "=" + setting._2());
    }
    command.addAll(List.of("-cp", classPath, QueryServer.class.getName(), warehouse.toString()));
    server = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
    requests = server.outputWriter(UTF_8);
    answers = server.inputReader(UTF_8);
  }

  public Outcome run(DataFrameQuery query) {
    try {
      requests.write(query.collected() ? QueryServer.COLLECT : "");
      requests.write(query.sql().replaceAll("\\s+", " ") + "\n");
      requests.flush();
      for (String line = answers.readLine(); line != null; line = answers.readLine()) {
        if (line.startsWith(QueryServer.ANSWER)) {
          String[] words = line.split(" ", -1);
          return new Outcome(
              Long.parseLong(words[1]),
              Long.parseLong(words[2]),
              Long.parseLong(words[3]),
              Long.parseLong(words[4]));
        }
      }
      throw new IOException("Spark failed on " + query.name());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    server.destroy();
    server.onExit().join();
  }
}
