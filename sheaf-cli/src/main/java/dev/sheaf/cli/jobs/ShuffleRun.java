package dev.sheaf.cli.jobs;

import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.Success$;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.serializer.Serializer;

/** One execution of a job whose output comes through a single shuffle. */
final class ShuffleRun extends SparkListener implements TimedJob.Run {
  private final JavaRDD<Object> output;
  private final AtomicLong written = new AtomicLong();

  ShuffleRun(JavaRDD<Object> output) {
    this.output = output;
    awaitEvents();
    output.context().addSparkListener(this);
  }

  @Override
  public JavaRDD<Object> output() {
    return output;
  }

  @Override
  public Serializer serializer() {
    Dependency<?> step = SparkShims.firstDependency(output.rdd());
    while (!(step instanceof ShuffleDependency<?, ?, ?> shuffle)) {
      step = SparkShims.firstDependency(step.rdd());
    }
    return shuffle.serializer();
  }

  @Override
  public int scans() {
    return 1;
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    if (end.reason().equals(Success$.MODULE$)) {
      written.addAndGet(end.taskMetrics().shuffleWriteMetrics().bytesWritten());
    }
  }

  @Override
  public long bytes() {
    awaitEvents();
    return written.get();
  }

  private void awaitEvents() {
    try {
      output.context().listenerBus().waitUntilEmpty();
    } catch (TimeoutException e) {
      throw new IllegalStateException("Spark's task reports did not arrive", e);
    }
  }

  @Override
  public void close() {
    output.context().removeSparkListener(this);
    output.rdd().cleanShuffleDependencies(true);
  }
}
