package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.known;
import static dev.sheaf.tune.internal.NanMath.max;
import static dev.sheaf.tune.internal.NanMath.min;
import static dev.sheaf.tune.internal.NanMath.or;
import static dev.sheaf.tune.internal.NanMath.ratio;
import static dev.sheaf.tune.internal.NanMath.sum;

import dev.sheaf.tune.internal.gc.Pause.Kind;

/** What a log shows of the heap: how fast it fills, what stays, and the size of each space. */
public final class HeapTotals {
  /**
   * The heap after a concurrent cycle includes all that was allocated during it. So the live set is
   * taken as the minimum, or trough, over this many cycles.
   */
  private static final int CYCLES_PER_TROUGH = 5;

  /**
   * Live humongous objects are the minimum over this many pauses, as dead ones stay until a
   * marking.
   */
  private static final int PAUSES_PER_TROUGH = 10;

  private double previousAfter = UNKNOWN;
  private double allocated = UNKNOWN;
  private double promoted = UNKNOWN;
  private double reclaimed = UNKNOWN;
  private double firstCycleBefore = UNKNOWN;

  private double liveAfterForced = UNKNOWN;
  private double liveAfterExplicit = UNKNOWN;
  private double liveAtStartUp = UNKNOWN;
  private double liveMarked = UNKNOWN;
  private double highestTrough = UNKNOWN;
  private double trough = UNKNOWN;
  private boolean marked;
  private boolean markingForMetadata;
  private long cycles;
  private double growingMs;
  private double peakAfter = UNKNOWN;

  private double leastCapacity = UNKNOWN;
  private double capacity = UNKNOWN;
  private double youngCapacity = UNKNOWN;
  private double oldCapacity = UNKNOWN;
  private double peakHumongous = UNKNOWN;
  private double peakKeptHumongous = UNKNOWN;

  private final Mean ordinary = new Mean();
  private final Mean liveHumongous = new Mean();
  private double leastHumongous = UNKNOWN;
  private long youngPauses;
  private final Mean eden = new Mean();
  private final Mean survivorCapacity = new Mean();
  private final Mean overflow = new Mean();
  private final Mean surviving = new Mean();
  private double peakEden = UNKNOWN;

  private static final class Mean {
    double total;
    long count;

    void add(double value) {
      if (known(value)) {
        total += value;
        count++;
      }
    }

    double value() {
      return ratio(total, (double) count);
    }
  }

  HeapTotals() {}

  /** The JVM starts here, with an empty heap. */
  void startEmpty() {
    previousAfter = 0;
  }

  void add(Pause pause) {
    double sinceLast = pause.heap.before() - previousAfter;
    growingMs += pause.heap.after() - previousAfter > sinceLast / 10 ? pause.ms : 0;
    observe(pause.heap);
    Usage old = pause.old.known() ? pause.old : pause.heap.minus(pause.young);
    youngCapacity = max(youngCapacity, pause.young.capacity());
    oldCapacity = max(oldCapacity, old.capacity());
    peakHumongous = max(peakHumongous, pause.humongous.before());
    if (pause.kind == Kind.FULL) {
      switch (Trigger.of(pause.cause)) {
        case MEMORY -> liveAfterForced = max(liveAfterForced, pause.heap.after());
        case METADATA -> liveAtStartUp = max(liveAtStartUp, pause.heap.after());
        case EXPLICIT, TOOL -> liveAfterExplicit = max(liveAfterExplicit, pause.heap.after());
      }
      lowerTrough(pause.heap.after());
    } else if (pause.kind == Kind.REMARK) {
      endMarking();
    } else if (pause.kind == Kind.YOUNG || pause.kind == Kind.MIXED) {
      lowerTrough(pause.heap.after());
      peakAfter = max(peakAfter, pause.heap.after());
      ordinary.add(pause.heap.after() - or(pause.humongous.after(), 0));
      markingForMetadata |= Trigger.of(pause.cause) == Trigger.METADATA;
      if (pause.kind == Kind.YOUNG) {
        addYoung(pause, Math.max(0, old.after() - old.before()), sinceLast);
      }
    }
  }

  private void addYoung(Pause pause, double moved, double sinceLast) {
    promoted = sum(promoted, moved);
    leastHumongous = min(leastHumongous, pause.humongous.after());
    peakKeptHumongous = max(peakKeptHumongous, pause.humongous.after());
    if (++youngPauses % PAUSES_PER_TROUGH == 0) {
      liveHumongous.add(leastHumongous);
      leastHumongous = UNKNOWN;
    }
    if (pause.humongousCause() || Trigger.of(pause.cause) != Trigger.MEMORY) {
      return; // Eden had not filled.
    }
    double filled = or(pause.eden.before(), sinceLast);
    eden.add(filled);
    peakEden = max(peakEden, filled);
    double kept = or(pause.survivor.after(), pause.young.after());
    // The older format's young capacity is Eden and one survivor space.
    double room = or(pause.survivor.capacity(), pause.young.capacity() - filled);
    survivorCapacity.add(room);
    surviving.add(kept + moved);
    if (known(moved) && (known(room) || pause.promotesAtOnce)) {
      overflow.add(moved > 0 && (kept >= 0.95 * room || pause.promotesAtOnce) ? 1 : 0);
    }
  }

  /** A marking has ended, or G1 has freed enough to call it off. */
  void endMarking() {
    closeTrough();
    marked = !markingForMetadata;
    markingForMetadata = false;
  }

  /**
   * A concurrent cycle has freed what it could.
   *
   * @param nearLive whether what is left tells the live set. Shenandoah leaves much garbage.
   */
  void addCycle(Usage heap, boolean nearLive) {
    if (nearLive && cycles++ % CYCLES_PER_TROUGH == 0) {
      closeTrough();
    }
    firstCycleBefore = or(firstCycleBefore, or(previousAfter, heap.before()));
    observe(heap);
    lowerTrough(heap.after());
  }

  /** ZGC's own count of the bytes that a cycle freed. */
  void addReclaimed(double bytes) {
    reclaimed = sum(reclaimed, bytes);
  }

  /** The collector's own count of the bytes that a cycle found live. */
  void addMarked(double bytes) {
    liveMarked = max(liveMarked, bytes);
  }

  private void observe(Usage heap) {
    if (heap.known()) {
      allocated = sum(allocated, Math.max(0, heap.before() - previousAfter));
      previousAfter = heap.after();
      capacity = max(capacity, heap.capacity());
      leastCapacity = min(leastCapacity, heap.capacity());
    }
  }

  private void lowerTrough(double after) {
    if (marked) {
      trough = min(trough, after);
    }
  }

  private void closeTrough() {
    highestTrough = max(highestTrough, trough);
    trough = UNKNOWN;
    marked = true;
  }

  /** The bytes allocated, by the heap's growth between collections. */
  public double allocated() {
    return allocated;
  }

  /** The bytes allocated, by what ZGC freed, which also covers the time within its cycles. */
  double allocatedByReclaimed() {
    return Math.max(0, reclaimed + previousAfter - firstCycleBefore);
  }

  /** The bytes that young collections moved to the old generation. */
  public double promoted() {
    return promoted;
  }

  /** The most that any collection of the whole heap left in use. */
  public double liveSet() {
    double live = max(liveUnderLoad(), liveAfterExplicit);
    // A collection for metadata at start-up says nothing of a heap that later fills much further.
    return !known(live) && peakAfter > 2 * liveAtStartUp ? UNKNOWN : max(live, liveAtStartUp);
  }

  /** The live set by those collections that a filling heap caused, unlike those at start-up. */
  public double liveUnderLoad() {
    // The last trough may be cut short by the log's end, before the old garbage went.
    double last = cycles > 0 && cycles < CYCLES_PER_TROUGH ? UNKNOWN : trough;
    return or(liveAfterForced, or(liveMarked, or(highestTrough, last)));
  }

  /** The most that a young collection left in use, old garbage included. */
  public double peakAfterYoung() {
    return peakAfter;
  }

  /**
   * The mean heap in use after a young collection, less humongous objects if the log shows them.
   */
  public double meanNonHumongous() {
    return ordinary.value();
  }

  /** The time of the pauses that kept over a tenth of what had been allocated since the last. */
  public double growingMs() {
    return growingMs;
  }

  /** The largest size that the heap grew to. */
  public double capacity() {
    return capacity;
  }

  public double leastCapacity() {
    return leastCapacity;
  }

  /** Eden and one survivor space at their largest. Unknown under G1. */
  public double youngCapacity() {
    return youngCapacity;
  }

  public double oldCapacity() {
    return oldCapacity;
  }

  public double peakHumongous() {
    return peakHumongous;
  }

  /** The most bytes of humongous objects that outlived a young collection. */
  public double peakKeptHumongous() {
    return peakKeptHumongous;
  }

  /** The humongous objects that typically outlive a collection. */
  public double liveHumongous() {
    return liveHumongous.value();
  }

  /** The mean bytes in Eden when it had filled. */
  public double eden() {
    return eden.value();
  }

  public double peakEden() {
    return peakEden;
  }

  /** The mean size of one survivor space. */
  public double survivorCapacity() {
    return survivorCapacity.value();
  }

  /** The mean bytes that outlived a young collection, wherever they went. */
  public double surviving() {
    return surviving.value();
  }

  /** The share of young collections that promoted objects for want of survivor space. */
  public double overflowShare() {
    return overflow.value();
  }
}
