package dev.sheaf.cli.jobs;

import org.apache.spark.Partitioner;

/**
 * Scatters records as hashing a key would, given their positions in the task.
 *
 * <p>Each repeat of a record goes to the next partition along. A partition therefore receives all
 * the other records before it meets that one again, and a shuffle block is no easier to compress
 * than the input.
 */
final class PositionPartitioner extends Partitioner {
  private final int partitions;
  private final int period;

  PositionPartitioner(int partitions, int period) {
    this.partitions = partitions;
    this.period = period;
  }

  @Override
  public int numPartitions() {
    return partitions;
  }

  @Override
  public int getPartition(Object key) {
    int position = (Integer) key;
    int hash = (position % period) * 0x9E3779B9;
    hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
    return ((hash >>> 8) + position / period) % partitions;
  }
}
