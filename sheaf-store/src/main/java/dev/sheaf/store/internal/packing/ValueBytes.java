package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that the spans of a column's strings or binary values refer to. They are in its own
 * sink, or in another's array, or still in a {@link WordDictionary}.
 */
public final class ValueBytes {
  private final ByteSink sink = new ByteSink();
  private byte @Nullable [] shared;
  private final WordDictionary dictionary = new WordDictionary();
  private boolean isCoded;

  /** Takes the bytes of values that are added. */
  public ByteSink sink() {
    return sink;
  }

  /** The bytes, and {@link ByteStrings#PADDING} more. A dictionary is expanded first. */
  public byte[] array() {
    if (isCoded) {
      isCoded = false;
      shared = dictionary.expandAll(sink);
    }
    return shared != null ? shared : sink.reserve(ByteStrings.PADDING);
  }

  /** The dictionary that expands single values, or null if the bytes are in {@link #array}. */
  public @Nullable WordDictionary dictionary() {
    return isCoded ? dictionary : null;
  }

  /** Makes the spans refer to this array, which has the padding, until {@link #clear}. */
  public void share(byte[] bytes) {
    shared = bytes;
  }

  void readWords(ByteSource in, int length) {
    dictionary.read(in, length);
    isCoded = true;
  }

  public void clear() {
    sink.setSize(0);
    shared = null;
    isCoded = false;
  }
}
