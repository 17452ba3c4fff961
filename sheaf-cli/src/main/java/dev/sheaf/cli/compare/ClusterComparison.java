package dev.sheaf.cli.compare;

import dev.sheaf.cli.cluster.SerializedSample;
import dev.sheaf.cli.cluster.SparkSubmit;
import dev.sheaf.cli.cluster.SuiteTask;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.Suite;
import dev.sheaf.cli.jobs.TimedJob;
import dev.sheaf.cli.records.RecordSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** Runs suites on a cluster, with one application for each contender. */
final class ClusterComparison {
  private final SparkSubmit submit;
  private final int tasks;
  private final int runs;
  private String sparkVersion = "";

  ClusterComparison(SparkSubmit submit, int tasks, int runs) {
    this.submit = submit;
    this.tasks = tasks;
    this.runs = runs;
  }

  List<Result> run(
      Suite suite, RecordSource source, StructType schema, int copies, StepCounter progress)
      throws IOException, InterruptedException {
    SerializedSample sample = SerializedSample.of(source);
    List<TimedJob> jobs = suite.jobs(schema);
    List<Result> results = new ArrayList<>();
    for (int position = 0; position < suite.contenders().size(); position++) {
      Contender contender = suite.contenders().get(position);
      progress.step("Running on the cluster: " + contender.name());
      SuiteTask.Outcome outcome =
          submit.run(new SuiteTask(suite, position, sample, schema.json(), copies, tasks, runs));
      sparkVersion = outcome.sparkVersion();
      for (int i = 0; i < jobs.size(); i++) {
        SuiteTask.Score score = outcome.scores().get(i);
        results.add(
            new Result(jobs.get(i), contender, score.seconds(), score.bytes(), score.sameData()));
      }
    }
    return results;
  }

  /** The cluster's release of Spark, once a suite has run. */
  String sparkVersion() {
    return sparkVersion;
  }
}
