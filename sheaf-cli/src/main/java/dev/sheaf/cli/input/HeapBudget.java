package dev.sheaf.cli.input;

import dev.sheaf.cli.records.RecordSource;
import java.util.Arrays;
import org.apache.spark.util.SizeEstimator;

/**
 * How much data a job gets. It is counted in bytes of heap, which follow the work of serializing
 * far better than a number of records does.
 */
public record HeapBudget(long heapBytes) {
  /** How many records are measured to estimate the size of the rest. */
  static final int SAMPLE = 100;

  /** Bytes added to each record's size, for the work that Spark does whatever that size is. */
  private static final int RECORD_OVERHEAD = 100;

  /** Text grows about this much, or more, as it becomes objects. */
  private static final int HEAP_PER_CHARACTER = 6;

  /** The number of records like these that use up the budget. */
  public int records(RecordSource sample) {
    Object[] records = sample.build(0, Math.min(SAMPLE, sample.size()));
    long each = Arrays.stream(records).mapToLong(SizeEstimator::estimate).sum() / records.length;
    return (int) Math.max(1, Math.min(1 << 30, heapBytes / (each + RECORD_OVERHEAD)));
  }

  /** The most text that is worth reading. */
  int characters() {
    return (int) Math.min(1 << 30, heapBytes / HEAP_PER_CHARACTER);
  }
}
