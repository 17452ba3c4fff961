package dev.sheaf.cli.jobs;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;

/**
 * Reorders repeating records before they are dealt round-robin to partitions, so that a partition
 * gets all the other records before it gets one again. It moves the last few records of each repeat
 * to the end, which makes the period coprime with the number of partitions.
 */
final class SpreadRepeats<T> implements Iterator<T> {
  private final Iterator<T> records;
  private final Queue<T> moved = new ArrayDeque<>();
  private final int period;
  private int kept;
  private int position;

  SpreadRepeats(Iterator<T> records, int period, int partitions) {
    this.records = records;
    this.period = period;
    kept = period;
    while (BigInteger.valueOf(kept).gcd(BigInteger.valueOf(partitions)).intValue() > 1) {
      kept--;
    }
  }

  @Override
  public boolean hasNext() {
    return records.hasNext() || !moved.isEmpty();
  }

  @Override
  public T next() {
    while (records.hasNext()) {
      T record = records.next();
      boolean stays = position < kept;
      position = position + 1 == period ? 0 : position + 1;
      if (stays) {
        return record;
      }
      moved.add(record);
    }
    return moved.remove();
  }
}
