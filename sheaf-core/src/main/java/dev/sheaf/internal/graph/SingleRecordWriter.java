package dev.sheaf.internal.graph;

import dev.sheaf.internal.frame.FrameWriter;
import dev.sheaf.internal.identity.Identities;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a stream of one record to an array. Once the record's class has a {@link RowWriter}, it
 * goes straight to that, with no stream to open and no root place, and gives the same bytes.
 */
final class SingleRecordWriter {
  /**
   * What is constant for the records of one class.
   *
   * @param declaration the root's token and description, with which the frame's structure starts
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Root(RowWriter writer, WrittenTypes.Type type, byte[] declaration) {}

  private final Encoder encoder;
  private final FrameWriter frame;
  private final WrittenTypes types;
  private final Identities identities;
  private final FrameCollector collector = new FrameCollector();
  private final IdentityHashMap<Class<?>, Root> roots = new IdentityHashMap<>(16);

  SingleRecordWriter(Encoder encoder, Identities identities) {
    this.encoder = encoder;
    this.identities = identities;
    frame = encoder.frame;
    types = encoder.types;
  }

  byte[] write(@Nullable Object record) {
    byte[] bytes = record == null ? null : writeDirectly(record);
    return bytes != null ? bytes : writeAsStream(record);
  }

  /** Returns null if the record needs the general path. */
  private byte @Nullable [] writeDirectly(Object record) {
    Root root = roots.get(record.getClass());
    if (root == null || root.writer.isPaused() || !frame.beginSingle()) {
      return null;
    }
    types.beginStream(root.type);
    boolean written = false;
    try {
      if (root.writer.write(record)) {
        identities.finishIfStarted();
        written = true;
      }
    } catch (RuntimeException ignored) {
      // The row frame is full, or the general path meets the same fault and reports it.
    } finally {
      if (!written) {
        frame.endAttempt(false);
        identities.clear();
      }
    }
    if (!written) {
      return null;
    }
    root.writer.reward();
    return frame.endSingle(root.declaration);
  }

  private byte[] writeAsStream(@Nullable Object record) {
    try {
      encoder.open(collector).write(record, false);
      byte[] bytes = frame.toByteArray();
      if (bytes == null) {
        frame.flush();
        bytes = collector.join();
      } else if (record != null) {
        learn(record.getClass());
      }
      return bytes;
    } finally {
      collector.clear();
      identities.clear();
    }
  }

  /** Takes up the row writer that the root place now has for a class, if any. */
  private void learn(Class<?> type) {
    WriteBranch branch = encoder.firstRoot.branches.known(type);
    if (branch == null) {
      return;
    }
    RowWriter writer = branch.writer.forRows(branch.codec());
    Root known = roots.get(type);
    if (writer != null && (known == null || known.writer != writer)) {
      WrittenTypes.Type root = Objects.requireNonNull(branch.type);
      roots.put(type, new Root(writer, root, root.firstDeclaration(branch.token)));
    }
  }
}
