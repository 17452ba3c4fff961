package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import dev.sheaf.internal.frame.FrameWriter;
import dev.sheaf.internal.frame.OutOfLine;
import dev.sheaf.internal.frame.Pool;
import dev.sheaf.internal.identity.Aliases;
import dev.sheaf.internal.identity.Identities;
import dev.sheaf.internal.identity.TreeExpansion;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes records to one stream at a time. Its places and columns serve the next stream too. */
public final class Encoder extends Pool.Item implements AutoCloseable {
  public static final int UNTRACKED = -1;
  static final int NEVER_DEFERRED = Integer.MAX_VALUE;

  /** Past this depth an object waits in a queue, so that depth costs no stack. */
  public static final int MAX_OBJECT_DEPTH = 96;

  private static final int MAX_CONTAINER_DEPTH = MAX_OBJECT_DEPTH + 16;

  /**
   * How much deeper an unshared value may be written in place. Past that it is deferred, which
   * makes it shared.
   */
  public static final int UNSHARED_SLACK = 16;

  final FrameWriter frame = new FrameWriter();
  final CodecCatalog catalog;
  final WrittenTypes types;

  private final Identities identities;
  private final Queue<Deferred> deferred = new ArrayDeque<>(0);
  WritePlace firstRoot;
  private WritePlace secondRoot;
  private int depth;
  private int openHooks;
  private boolean unusual;

  /** Null in all but the few records in which a hook's parts are written after it has returned. */
  private @Nullable Captures captures;

  /** Null until the encoder has written a stream of one record. */
  private @Nullable SingleRecordWriter single;

  private final boolean brief;
  @Nullable WriteObserver observer;
  private @Nullable Encoder nested;
  private @Nullable ResourceProbe probe;

  /** Null unless the record is being written as a tree. */
  private @Nullable TreeExpansion unsharing;

  /** The classes of this record that strict registration does not list. */
  private @Nullable Set<String> unlisted;

  private record Deferred(WritePlace place, Object value) {}

  public Encoder(CodecCatalog catalog, boolean brief) {
    this.catalog = catalog;
    this.brief = brief;
    identities = new Identities(catalog);
    types = new WrittenTypes(frame, brief);
    firstRoot = new WritePlace(this, Site.Address.ROOT);
    secondRoot = new WritePlace(this, Site.Address.ROOT);
  }

  /** To be called before anything is written. */
  public void observe(WriteObserver observer) {
    this.observer = observer;
  }

  public Encoder open(OutputStream out) {
    frame.open(out);
    types.beginStream();
    identities.expectNoChanges();
    return this;
  }

  /**
   * Copies a record's values. If that fails, the stream goes on as if it had not been tried.
   *
   * @param key whether the next record is this one's value, and so deserves columns of its own
   */
  @SuppressWarnings("NullAway") // Null gets a writer that ignores it.
  public void write(@Nullable Object record, boolean key) {
    if (!frame.hasRoom(key)) {
      makeRoom(key);
    }
    boolean written = false;
    SheafException refusal = null;
    try {
      identities.start(record);
      root().selectRecord(record).write(record);
      if (unusual || identities.needsClearing()) {
        finishUnusual();
      }
      written = true;
    } catch (SheafException e) {
      refusal = e;
    } finally {
      if (written) {
        frame.endRecord();
      } else {
        abandon();
      }
    }
    if (refusal != null) {
      writeSubstitute(record, key, refusal);
    }
  }

  private WritePlace root() {
    return frame.root() == 0 ? firstRoot : secondRoot;
  }

  private void writeSubstitute(@Nullable Object record, boolean key, SheafException refusal) {
    Object substitute =
        record == null || unsharing != null ? null : catalog.substitute(record, refusal);
    if (substitute == null) {
      throw refusal;
    }
    write(substitute, key);
  }

  /**
   * Has generated code write a record into a row frame, after the root's token. If the code
   * declines or fails, this rolls the frame back and returns false.
   */
  public boolean attemptRow(RowWriter writer, Object record) {
    if (writer.isPaused() || !identities.holdsOnly(record)) {
      writer.reward();
      return false;
    }
    int described = types.count();
    boolean written = false;
    frame.row.beginAttempt();
    try {
      written = writer.write(record);
    } catch (RuntimeException ignored) {
      // The row frame is full, or the general path meets the same fault and reports it.
    } finally {
      frame.endAttempt(written);
      if (written) {
        writer.reward();
      } else {
        writer.penalise();
        types.forgetAfter(described);
        identities.clear();
        identities.start(record);
      }
    }
    return written;
  }

  /** For a {@link RowWriter} that will call {@link #isNew}. */
  public void startIdentities(Object record) {
    identities.start(record);
  }

  /**
   * For a {@link RowWriter}: numbers an object, and returns false if the record has already met it.
   */
  public boolean isNew(Object value) {
    return identities.add(value);
  }

  public FrameWriter frame() {
    return frame;
  }

  /** Returns a stream of one record, and gives the encoder back for reuse. */
  public byte[] serializeAndRelease(@Nullable Object record) {
    try {
      return single().write(record);
    } finally {
      release();
    }
  }

  /**
   * Like {@link #serializeAndRelease}, but repeats shared objects in full. Returns null if that
   * fails for any reason.
   */
  public byte @Nullable [] serializeTreeAndRelease(@Nullable Object record) {
    TreeExpansion tree = new TreeExpansion();
    unsharing = tree;
    try {
      byte[] bytes = single().write(record);
      return tree.hasFailed() ? null : bytes;
    } catch (RuntimeException ignored) {
      return null; // Hooks may have wrapped it. Writing in the usual way reports a true fault.
    } finally {
      unsharing = null;
      release();
    }
  }

  private SingleRecordWriter single() {
    if (single == null) {
      single = new SingleRecordWriter(this, identities);
    }
    return single;
  }

  /**
   * Whether an object that {@link #admit} refused is written in full anyway, because the record is
   * being written as a tree.
   */
  boolean repeats(Object value, int maxDepth) {
    if (unsharing != null) {
      unsharing.repeat(value, depth > maxDepth);
      skipIdentity();
    }
    return unsharing != null;
  }

  private void makeRoom(boolean key) {
    Cold.makeRoom(this, key);
  }

  private static final class Cold extends OutOfLine {
    static void makeRoom(Encoder encoder, boolean key) {
      long before = encoder.frame.number();
      if (encoder.frame.makeRoom(key)) {
        encoder.forgetTypes();
      }
      if (encoder.frame.number() != before) {
        encoder.identities.renew();
        encoder.identities.expectNoChanges();
      }
    }
  }

  private void forgetTypes() {
    types.clear();
    single = null; // It knows the old roots.
    firstRoot = new WritePlace(this, Site.Address.ROOT);
    secondRoot = new WritePlace(this, Site.Address.ROOT);
  }

  /**
   * Finishes a record that has deferred values, captures, an identity index or unregistered
   * classes.
   */
  private void finishUnusual() {
    writeDeferred();
    captures = null;
    identities.checkNoneCountedTwice();
    identities.clear();
    if (unlisted != null) {
      throw new SheafException(
          "Cannot write a record: registration is required, and these classes are not registered: "
              + String.join(", ", unlisted),
          null);
    }
    unusual = false;
  }

  private void writeDeferred() {
    for (Deferred next = deferred.poll(); next != null; next = deferred.poll()) {
      next.place.writeDeferred(next.value);
    }
  }

  private void abandon() {
    depth = 0;
    openHooks = 0;
    captures = null;
    identities.clear();
    unlisted = null;
    deferred.clear();
    frame.abandonRecord();
  }

  public void flush() {
    frame.flush();
    identities.clear();
  }

  /** Lets go of the last record's objects, which would otherwise stay until the next is written. */
  public void releaseRecord() {
    identities.clear();
  }

  /** See {@link FrameWriter#heapBytes}. */
  public int heapBytes() {
    return frame.heapBytes();
  }

  /** Gives the encoder back for reuse. It does not flush. */
  @Override
  public void close() {
    frame.detach();
    identities.clear();
    release();
  }

  /** An encoder with the same settings, for a stream within this one. */
  public Encoder nested() {
    if (nested == null) {
      nested = new Encoder(catalog, brief);
    }
    return nested;
  }

  /** Identifies the stream that this encoder is now writing. */
  public long streamNumber() {
    return types.stream;
  }

  /** Brackets the writing of an object's places. */
  public void enter() {
    depth++;
  }

  public void leave() {
    depth--;
  }

  /** Like {@link #enter}, for an object that is written by its own hooks. */
  public void enterHook() {
    depth++;
    openHooks++;
  }

  public void leaveHook() {
    depth--;
    openHooks--;
  }

  public Captures captures() {
    if (captures == null) {
      captures = new Captures(catalog, identities);
      unusual = true;
    }
    return captures;
  }

  Object stateOf(Object value) {
    return captures == null ? value : captures.stateOf(value);
  }

  /** The depth past which values of a codec are deferred, or {@link #UNTRACKED}. */
  public static int maxDepth(Codec codec) {
    return switch (codec.nature()) {
      case VALUE -> UNTRACKED;
      case LEAF -> NEVER_DEFERRED;
      case OBJECT -> MAX_OBJECT_DEPTH;
      case CONTAINER -> MAX_CONTAINER_DEPTH;
    };
  }

  /**
   * Numbers an object that can be written in place. Returns false if it was met before, if it is
   * too deep, or if the record has captures.
   */
  boolean admit(Object value, int maxDepth) {
    return depth <= maxDepth && captures == null && identities.add(value);
  }

  /** Like {@link #admit}, in a record with captures. */
  boolean admitCaptured(Object value, int maxDepth) {
    return captures != null && depth <= maxDepth && identities.add(value);
  }

  boolean admitsUnshared(int maxDepth) {
    return depth - UNSHARED_SLACK <= maxDepth;
  }

  /** The aliases of the record being written, which the factory makes when it first needs some. */
  public Aliases aliases(Supplier<Aliases> factory) {
    return identities.aliases(factory);
  }

  /**
   * Notes that application code may change objects. That lasts until the frame ends, so a place
   * calls this once a frame.
   */
  void expectChanges() {
    identities.expectChanges();
  }

  /** Says that an array's values will follow, of types whose identity is tracked. */
  public void expectObjects(@Nullable Object[] values) {
    identities.expect(values.length);
  }

  /**
   * Prefetches identity slots now and then. Call this with each position of an array, before that
   * value is written.
   */
  public void approach(@Nullable Object[] values, int position) {
    if (((position + 1) & (Identities.LOOK_AHEAD - 1)) == 0) {
      identities.lookAhead(values, position);
    }
  }

  int identityOf(Object value) {
    return identities.find(value);
  }

  void skipIdentity() {
    identities.add(new Object());
  }

  void defer(WritePlace place, Object value) {
    if (openHooks > 0) {
      captures().take(value, place::failure);
    }
    identities.add(value);
    deferred.add(new Deferred(place, value));
    unusual = true;
  }

  /**
   * Notes a class that is not registered. The record fails only at its end, so that one error names
   * all such classes.
   */
  void noteUnlisted(String className) {
    unlisted = unlisted == null ? new TreeSet<>() : unlisted;
    unlisted.add(className);
    unusual = true;
  }

  boolean shouldOmit(Object value) {
    if (catalog instanceof ResourceProbe) {
      // A probe checks this value separately; following it could lead back to the value being
      // probed.
      return true;
    }
    if (probe == null) {
      probe = new ResourceProbe(catalog, held -> identities.find(held) != Identities.UNKNOWN);
    }
    return identities.find(value) == Identities.UNKNOWN && probe.isRefused(value);
  }
}
