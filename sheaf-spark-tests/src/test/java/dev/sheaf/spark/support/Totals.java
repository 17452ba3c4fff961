package dev.sheaf.spark.support;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkContext;
import org.apache.spark.Success$;
import org.apache.spark.TaskEndReason;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** What the tasks of some jobs did. */
public final class Totals extends SparkListener {
  public final AtomicLong shuffledBytes = new AtomicLong();
  public final AtomicLong spilledBytes = new AtomicLong();
  public final AtomicLong fetchedBlocks = new AtomicLong();
  public final List<TaskEndReason> failures = new CopyOnWriteArrayList<>();

  private Totals() {}

  public static Totals of(SparkApp spark, Runnable jobs) throws TimeoutException {
    SparkContext context = spark.context().sc();
    Totals totals = new Totals();
    context.listenerBus().waitUntilEmpty();
    context.addSparkListener(totals);
    try {
      jobs.run();
      context.listenerBus().waitUntilEmpty();
      return totals;
    } finally {
      context.removeSparkListener(totals);
    }
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    if (!end.reason().equals(Success$.MODULE$)) {
      failures.add(end.reason());
      return;
    }
    TaskMetrics metrics = end.taskMetrics();
    shuffledBytes.addAndGet(metrics.shuffleWriteMetrics().bytesWritten());
    spilledBytes.addAndGet(metrics.diskBytesSpilled());
    fetchedBlocks.addAndGet(metrics.shuffleReadMetrics().totalBlocksFetched());
  }
}
