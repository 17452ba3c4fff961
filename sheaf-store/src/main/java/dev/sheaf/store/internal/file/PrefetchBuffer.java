package dev.sheaf.store.internal.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The parts of a remote file that were fetched ahead of their use, in few requests. */
final class PrefetchBuffer {
  /** A gap that costs less to fetch than another request would. */
  static final int MAX_GAP = 1 << 20;

  /** Beyond this, which only huge values reach, reads go to the file one by one. */
  private static final int MAX_BYTES = 1 << 30;

  record Range(long from, long to) {}

  /** Where a run ends in the file, and where it starts in the buffer. */
  private record Run(long to, int at) {}

  private final TreeMap<Long, Run> runs = new TreeMap<>();
  private byte[] buffer = {};

  /** Fetches ranges in place of what it held, unless it holds them all. */
  void load(List<Range> ranges, FileAccess file) {
    if (ranges.stream()
        .allMatch(range -> range.from == range.to || find(range.from, range.to) >= 0)) {
      return;
    }
    runs.clear();
    List<Range> joined = join(ranges);
    long size = joined.stream().mapToLong(range -> range.to - range.from).sum();
    if (size > MAX_BYTES) {
      return;
    }
    if (buffer.length < size) {
      buffer = new byte[0]; // The old array can go before the new one is made.
      buffer = new byte[(int) size];
    }
    int at = 0;
    for (Range range : joined) {
      int length = (int) (range.to - range.from);
      file.read(range.from, buffer, at, length);
      runs.put(range.from, new Run(range.to, at));
      at += length;
    }
  }

  private static List<Range> join(List<Range> ranges) {
    List<Range> joined = new ArrayList<>();
    for (Range range : ranges) {
      int last = joined.size() - 1;
      if (last >= 0 && range.from - joined.get(last).to <= MAX_GAP) {
        joined.set(last, new Range(joined.get(last).from, range.to));
      } else {
        joined.add(range);
      }
    }
    return joined;
  }

  /** Copies bytes of the file, or returns false if some were not fetched. */
  boolean copy(long offset, byte[] bytes, int from, int length) {
    int at = find(offset, offset + length);
    if (at >= 0) {
      System.arraycopy(buffer, at, bytes, from, length);
    }
    return at >= 0;
  }

  /** Where a range starts in the buffer, or -1. */
  private int find(long from, long to) {
    Map.Entry<Long, Run> run = runs.floorEntry(from);
    return run == null || to > run.getValue().to
        ? -1
        : run.getValue().at + (int) (from - run.getKey());
  }
}
