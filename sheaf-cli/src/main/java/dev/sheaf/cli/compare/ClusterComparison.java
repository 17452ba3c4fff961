package dev.sheaf.cli.compare;

import dev.sheaf.cli.cluster.Sample;
import dev.sheaf.cli.cluster.SparkSubmit;
import dev.sheaf.cli.cluster.Trial;
import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.Job;
import dev.sheaf.cli.jobs.Race;
import dev.sheaf.cli.records.RecordSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** Runs races on a cluster, with one application for each contender. */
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

  List<Result> run(Race race, RecordSource source, StructType schema, int copies, Progress progress)
      throws IOException, InterruptedException {
    Sample sample = Sample.of(source);
    List<Job> jobs = race.jobs(schema);
    List<Result> results = new ArrayList<>();
    for (int position = 0; position < race.contenders().size(); position++) {
      Contender contender = race.contenders().get(position);
      progress.step("Running on the cluster: " + contender.name());
      Trial.Outcome outcome =
          submit.run(new Trial(race, position, sample, schema.json(), copies, tasks, runs));
      sparkVersion = outcome.sparkVersion();
      for (int i = 0; i < jobs.size(); i++) {
        Trial.Score score = outcome.scores().get(i);
        results.add(
            new Result(jobs.get(i), contender, score.seconds(), score.bytes(), score.faithful()));
      }
    }
    return results;
  }

  /** The cluster's release, once a race has run. */
  String sparkVersion() {
    return sparkVersion;
  }
}
