package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.NanMath.min;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Pauses in order of time. Up to a limit each has its own slice. Past it neighbours are merged, so
 * a log of any length takes bounded memory and only the timing gets coarser.
 */
public final class Timeline {
  /**
   * A run of pauses.
   *
   * @param msSoFar the pause time of this slice and all before it
   * @param countSoFar likewise, the number of pauses
   * @param peak the most heap in use before a collection
   * @param trough the least heap in use after one
   */
  public record Slice(
      double start,
      double end,
      double msSoFar,
      long countSoFar,
      float longestMs,
      float peak,
      float trough,
      float capacity) {
    Slice then(Slice next) {
      return new Slice(
          start,
          next.end,
          next.msSoFar,
          next.countSoFar,
          Math.max(longestMs, next.longestMs),
          (float) max(peak, next.peak),
          (float) min(trough, next.trough),
          (float) max(capacity, next.capacity));
    }
  }

  private final List<Slice> slices = new ArrayList<>();
  private final int limit;
  private long perSlice = 1;
  private long inLastSlice = 1;

  Timeline(int limit) {
    this.limit = limit & ~1;
  }

  void add(double end, double ms, Usage heap) {
    if (!known(end)) {
      return;
    }
    int last = slices.size() - 1;
    // Stamps are rounded, so a pause may seem to start within the one before.
    double start = last < 0 ? end - ms : Math.max(end - ms, slices.get(last).end);
    Slice slice =
        new Slice(
            start,
            Math.max(start, end),
            msThrough(last) + ms,
            countThrough(last) + 1,
            (float) ms,
            (float) heap.before(),
            (float) heap.after(),
            (float) heap.capacity());
    if (inLastSlice < perSlice) {
      slices.set(last, slices.get(last).then(slice));
      inLastSlice++;
      return;
    }
    if (slices.size() == limit) {
      for (int i = 0; i < limit / 2; i++) {
        slices.set(i, slices.get(2 * i).then(slices.get(2 * i + 1)));
      }
      slices.subList(limit / 2, limit).clear();
      perSlice *= 2;
    }
    slices.add(slice);
    inLastSlice = 1;
  }

  public List<Slice> slices() {
    return Collections.unmodifiableList(slices);
  }

  /** The pause time between two moments. A slice that straddles one counts in proportion. */
  public double ms(double from, double to) {
    return msUntil(to) - msUntil(from);
  }

  /** The pauses between two moments. Where slices are shared, only those known to lie between. */
  public long count(double from, double to) {
    int first = firstEndingAfter(from);
    int past = firstEndingAfter(to);
    if (perSlice > 1) {
      first += first < slices.size() && slices.get(first).start < from ? 1 : 0;
    } else { // A pause that straddles a moment goes to the side that has more of it.
      first += middleBefore(first, from) ? 1 : 0;
      past += middleBefore(past, to) ? 1 : 0;
    }
    return Math.max(0, countThrough(past - 1) - countThrough(first - 1));
  }

  private boolean middleBefore(int index, double time) {
    return index < slices.size() && slices.get(index).start + slices.get(index).end < 2 * time;
  }

  private double msUntil(double time) {
    int index = firstEndingAfter(time);
    double before = msThrough(index - 1);
    if (index == slices.size() || time <= slices.get(index).start) {
      return before;
    }
    Slice slice = slices.get(index);
    return before + (slice.msSoFar - before) * (time - slice.start) / (slice.end - slice.start);
  }

  private int firstEndingAfter(double time) {
    int low = 0;
    int high = slices.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (slices.get(middle).end > time) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private double msThrough(int index) {
    return index < 0 ? 0 : slices.get(index).msSoFar;
  }

  private long countThrough(int index) {
    return index < 0 ? 0 : slices.get(index).countSoFar;
  }
}
