package dev.sheaf.cli.compare;

import static java.util.stream.Collectors.joining;

import dev.sheaf.cli.jobs.Contender;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** The {@code spark-submit} arguments that turn a contender on in a cluster. */
final class ClusterSettings {
  private ClusterSettings() {}

  /** The advice for the jar that the launcher names in {@code -Dsheaf.jar}. */
  static String advice(Contender contender) {
    return advice(contender, System.getProperty("sheaf.jar", "/path/to/sheaf-spark.jar"));
  }

  static String advice(Contender contender, String jar) {
    List<String> settings = new ArrayList<>();
    settings.add("spark.serializer=" + contender.serializer());
    new TreeMap<>(contender.settings()).forEach((key, value) -> settings.add(key + "=" + value));
    settings.add("spark.driver.extraClassPath=" + jar);
    settings.add("spark.executor.extraClassPath=" + jar);
    return """

        To use Sheaf on a cluster, copy the jar below to the same path on every node, and give
        spark-submit these lines. --jars is not enough: executors start their serializer first.

        """
        + settings.stream().map(s -> "  --conf " + quoted(s)).collect(joining(" \\\n", "", "\n"));
  }

  private static String quoted(String word) {
    return word.matches("[\\w./=:,+@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
