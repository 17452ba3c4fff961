package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.FrameReader;
import dev.sheaf.internal.frame.OutOfLine;
import dev.sheaf.internal.frame.Pool;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads records from one stream at a time. Its places and columns serve the next stream too. */
public final class Decoder extends Pool.Item implements AutoCloseable {
  /** What {@link #read} returns after the last record. */
  public static final Object END = new Object();

  final FrameReader frame = new FrameReader();
  final Links links = new Links();

  private final Catalog catalog;

  private @Nullable Reading reading;
  private ReadPlace firstRoot = new ReadPlace(this, Site.Address.ROOT);
  private ReadPlace secondRoot = firstRoot;
  @Nullable Survey survey;
  private @Nullable Decoder nested;
  private boolean failed;

  /** All that depends on which classes the stream's names stand for. */
  private record Reading(ClassFinder finder, StoredTypes types) {}

  public Decoder(Catalog catalog) {
    this.catalog = catalog;
  }

  public Decoder open(InputStream in, ClassFinder finder) {
    frame.open(in);
    return use(finder);
  }

  public Decoder open(byte[] bytes, int offset, int length, ClassFinder finder) {
    frame.open(bytes, offset, length);
    return use(finder);
  }

  private Decoder use(ClassFinder finder) {
    if (reading == null || !reading.finder.equals(finder)) {
      startAfresh(finder);
    }
    return this;
  }

  private void startAfresh(ClassFinder finder) {
    reading = new Reading(finder, new StoredTypes(frame, catalog, finder));
    firstRoot = new ReadPlace(this, Site.Address.ROOT);
    secondRoot = new ReadPlace(this, Site.Address.ROOT);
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
      Object record = (root == 0 ? firstRoot : secondRoot).read();
      return links.hasChecks() ? links.finish(record) : record;
    } catch (RuntimeException | Error e) {
      failed = true;
      frame.stop();
      throw explain(e);
    }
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
    if (failed) {
      throw new SheafException("Cannot read on: an earlier record of this stream failed", null);
    }
    for (int root = frame.beginRecord(); root != FrameReader.END; root = frame.beginRecord()) {
      if (frame.shouldShed()) {
        startAfresh(finder());
      }
      try {
        Object record = (root == 0 ? firstRoot : secondRoot).read();
        return links.isPending() ? links.finish(record) : record;
      } catch (FrameReader.AbandonedRecord e) {
        links.abandon();
      }
    }
    return END;
  }

  private RuntimeException explain(Throwable failure) {
    if (failure instanceof Error error && !(error instanceof StackOverflowError)) {
      throw error;
    }
    if (failure instanceof RuntimeException known
        && (known instanceof SheafException || frame.streamFailed())) {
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

  public ClassFinder finder() {
    return reading().finder;
  }

  StoredTypes types() {
    return reading().types;
  }
}
