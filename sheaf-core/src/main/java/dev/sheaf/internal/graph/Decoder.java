package dev.sheaf.internal.graph;

import dev.sheaf.DamagedDataException;
import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.LinkState;
import dev.sheaf.internal.cycle.ReadBudget;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.FrameReader;
import dev.sheaf.internal.frame.OutOfLine;
import dev.sheaf.internal.frame.Pool;
import dev.sheaf.internal.plan.Description;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.plan.Plan;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads records from one stream at a time. Its places and columns serve the next stream too. */
public final class Decoder extends Pool.Item implements AutoCloseable {
  /** What {@link #read} returns after the last record. */
  public static final Object END = new Object();

  /** About what a {@link Reading} takes before it has met a type. */
  private static final int READING_BYTES = 1 << 10;

  final FrameReader frame = new FrameReader();
  final ReadBudget budget = new ReadBudget(frame);
  final LinkState links = new LinkState(budget);

  final Skipping skipping = new Skipping();
  private final CodecCatalog catalog;

  /**
   * The state for earlier class finders, since each call may expect, and so trust, other classes.
   * It is weak, so that an open stream pins no class loader of earlier streams.
   */
  private WeakReference<Map<ClassFinder, Reading>> earlier = new WeakReference<>(null);

  private @Nullable Reading reading;
  private ReadPlace firstRoot = new ReadPlace(this, Site.Address.ROOT);
  private ReadPlace secondRoot = firstRoot;
  @Nullable ReadObserver observer;
  private @Nullable Decoder nested;
  private long streams;
  private boolean failed;

  /** The decoder's state that depends on how class names are resolved. */
  private record Reading(
      ClassFinder finder, StoredTypes types, ReadPlace firstRoot, ReadPlace secondRoot) {}

  public Decoder(CodecCatalog catalog) {
    this.catalog = catalog;
  }

  /** To be called before anything is read. */
  public void observe(ReadObserver observer) {
    this.observer = observer;
  }

  public Decoder open(InputStream in, ClassFinder finder) {
    frame.open(in);
    return use(finder);
  }

  public Decoder open(byte[] bytes, int offset, int length, ClassFinder finder) {
    frame.open(bytes, offset, length);
    return use(finder);
  }

  public FrameReader frame() {
    return frame;
  }

  /** Identifies the stream that this decoder is now reading. */
  public long streamNumber() {
    return streams;
  }

  private Decoder use(ClassFinder finder) {
    streams++;
    budget.beginStream(!finder.admitsAll());
    if (reading == null || !reading.finder.equals(finder)) {
      turnTo(finder);
    }
    return this;
  }

  private void turnTo(ClassFinder finder) {
    Map<ClassFinder, Reading> readings = earlier.get();
    if (readings == null) {
      readings = new HashMap<>();
      earlier = new WeakReference<>(readings);
    }
    Reading next = readings.get(finder);
    if (next == null) {
      next =
          new Reading(
              finder,
              new StoredTypes(frame, catalog, finder),
              new ReadPlace(this, Site.Address.ROOT),
              new ReadPlace(this, Site.Address.ROOT));
      readings.put(finder, next);
      frame.retain(READING_BYTES);
    }
    reading = next;
    firstRoot = next.firstRoot;
    secondRoot = next.secondRoot;
  }

  private Reading reading() {
    if (reading == null) {
      throw new IllegalStateException("The decoder is not open");
    }
    return reading;
  }

  /** Returns the next record, or {@link #END}. After a failure the stream cannot go on. */
  public @Nullable Object read() {
    try {
      int root = frame.beginPlainRecord();
      if (root == FrameReader.END) {
        return readSlowly();
      }
      return readUnlinked(root == 0 ? firstRoot : secondRoot);
    } catch (Throwable e) { // Scala's streams throw checked exceptions that they do not declare.
      throw fail(e);
    }
  }

  /** Reads a record of a frame that numbers no objects. */
  private @Nullable Object readUnlinked(ReadPlace root) {
    Object record = root.selectRecord().read();
    return links.hasChecks() ? links.finish(record) : record;
  }

  /** Reads bytes that must hold exactly one record, and gives the decoder back for reuse. */
  public @Nullable Object deserializeAndRelease(
      byte[] bytes, int offset, int length, ClassFinder finder) {
    if (!frame.openSingle(bytes, offset, length)) {
      return deserializeAnyAndRelease(bytes, offset, length, finder);
    }
    use(finder);
    Object record;
    try {
      frame.beginSingle();
      evictIfLarge();
      record = readUnlinked(firstRoot);
    } catch (Throwable e) {
      throw fail(e);
    }
    frame.endSingle();
    release();
    return record;
  }

  private @Nullable Object deserializeAnyAndRelease(
      byte[] bytes, int offset, int length, ClassFinder finder) {
    try (Decoder opened = open(bytes, offset, length, finder)) {
      Object value = opened.read();
      if (value == END) {
        throw new DamagedDataException("the bytes hold no record", 0);
      }
      if (!frame.isAtEnd() && read() != END) {
        throw new SheafException("The bytes hold several records. Read them as a stream", null);
      }
      return value;
    }
  }

  /** Ends the stream, and returns the error to throw. That of the underlying stream is thrown. */
  @SuppressWarnings("unchecked")
  <E extends Throwable> RuntimeException fail(Throwable failure) throws E {
    failed = true;
    frame.stop();
    List<Class<?>> untrusted = links.untrusted.isEmpty() ? List.of() : List.copyOf(links.untrusted);
    links.abandon(); // Before any error is made, since the heap may be full of the record.
    if (frame.streamFailed()) {
      throw (E) failure;
    }
    UntrustedException refusal = UntrustedException.behind(failure);
    return refusal == null
        ? explain(failure)
        : nameAll(refusal, (SheafException) failure, untrusted);
  }

  private RuntimeException nameAll(
      UntrustedException refusal, SheafException failure, List<Class<?>> met) {
    try {
      List<Class<?>> all = new ArrayList<>(met);
      all.addAll(types().untrustedAhead());
      return refusal.widen(failure, all);
    } catch (MalformedException e) {
      return explain(e);
    }
  }

  void checkSound() {
    if (failed) {
      throw new SheafException("Cannot read on: an earlier record of this stream failed", null);
    }
  }

  void evictIfLarge() {
    if (frame.shouldEvict()) {
      earlier.clear();
      turnTo(finder());
    }
  }

  ReadPlace firstRoot() {
    return firstRoot;
  }

  private @Nullable Object readSlowly() {
    return Cold.read(this);
  }

  private static final class Cold extends OutOfLine {
    static @Nullable Object read(Decoder decoder) {
      return decoder.readAny();
    }
  }

  private @Nullable Object readAny() {
    checkSound();
    for (int root = frame.beginRecord(); root != FrameReader.END; root = frame.beginRecord()) {
      evictIfLarge();
      try {
        Object record = (root == 0 ? firstRoot : secondRoot).selectRecord().read();
        return links.isPending() ? links.finish(record) : record;
      } catch (FrameReader.AbandonedRecord e) {
        links.abandon();
        budget.resetSpare();
      }
    }
    return END;
  }

  /**
   * Only a failed check of the data is damage. Anything else may be a class's fault, or Sheaf's.
   */
  private RuntimeException explain(Throwable failure) {
    if (failure instanceof SheafException known) {
      return known;
    }
    if (failure instanceof MalformedException) {
      return frame.damaged(String.valueOf(failure.getMessage()));
    }
    return new SheafException(
        "Cannot build a record from the frame at offset " + frame.offset() + ": " + failure,
        failure);
  }

  /** Gives the decoder back for reuse. */
  @Override
  public void close() {
    frame.detach();
    if (!failed) {
      release();
    }
  }

  /** A decoder with the same settings, for a stream within this one. */
  public Decoder nested() {
    if (nested == null) {
      nested = new Decoder(catalog);
    }
    return nested;
  }

  /** The codec that reads one of a file's types. */
  public Codec codecOf(Outline.Node type) {
    Plan plan = type.plan();
    return plan == null ? catalog.numbered(type.number()) : types().resolve(Description.full(plan));
  }

  public ClassFinder finder() {
    return reading().finder;
  }

  StoredTypes types() {
    return reading().types;
  }
}
