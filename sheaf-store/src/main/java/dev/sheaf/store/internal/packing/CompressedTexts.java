package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.MalformedException;
import java.util.Arrays;
import java.util.TreeMap;

/** The segments that a stream has not yet decompressed, by their offsets in its content. */
final class CompressedTexts {
  @SuppressWarnings("ArrayRecordComponent")
  private record Segment(int method, byte[] bytes, int length) {}

  private final TreeMap<Long, Segment> segments = new TreeMap<>();

  /** Where the current block starts in the content. */
  private long blockStart;

  void endBlock(int size) {
    blockStart += size;
  }

  /** Keeps a segment, and gives the block's content zeros for it. */
  void add(int method, byte[] bytes, int length, ByteSink content) {
    int at = content.size();
    segments.put(blockStart + at, new Segment(method, bytes, length));
    Arrays.fill(content.reserve(length), at, at + length, (byte) 0);
    content.setSize(at + length);
  }

  void expand(long offset, byte[] target, int at, int length) {
    Segment segment = segments.remove(offset);
    if (segment == null) {
      return;
    }
    if (segment.length != length) {
      throw new MalformedException("a segment is not the text of one column");
    }
    Segments.decompress(segment.method, segment.bytes, 0, segment.bytes.length, target, at, length);
  }

  void dropBefore(long offset) {
    segments.headMap(offset).clear();
  }
}
