package dev.sheaf.cli.cluster;

import dev.sheaf.cli.jobs.Suite;
import java.io.Serializable;
import java.util.List;

/**
 * The task of one submitted application: to run one suite under one contender.
 *
 * @param contender its position among the suite's contenders
 * @param schema the columns of a DataFrame's rows, as JSON
 * @param copies how many copies of the sample each task holds in a timed run
 */
public record SuiteTask(
    Suite suite,
    int contender,
    SerializedSample sample,
    String schema,
    int copies,
    int tasks,
    int runs)
    implements Serializable {

  /** The application's results, with a score for each of the suite's jobs. */
  public record Outcome(String sparkVersion, List<Score> scores) implements Serializable {}

  /** The median time, the bytes stored for one pass, and whether the data came back the same. */
  public record Score(double seconds, long bytes, boolean sameData) implements Serializable {}
}
