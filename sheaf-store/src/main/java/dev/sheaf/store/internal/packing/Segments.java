package dev.sheaf.store.internal.packing;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import java.util.Arrays;
import java.util.BitSet;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;
import org.jspecify.annotations.Nullable;

/** Stores a block's body as segments: those marked as text are compressed, and the rest copied. */
final class Segments {
  private static final int STORED = 0;
  private static final int LZ4 = 1;
  private static final int ZSTD = 2;

  /** Has no bytes, and says that the next segment is just the text of a frame's string column. */
  private static final int APART = 3;

  private static final int METHOD_BITS = 2;

  /** Between two texts, so few bytes are not worth a new start of the compressor. */
  private static final int MIN_GAP = 256;

  private static final int MIN_COMPRESSED = 48;
  private static final int ZSTD_LEVEL = 1;

  /** Below this size the set-up of zstd takes longer than its work. */
  private static final int MIN_ZSTD = 1024;

  private static final LZ4Compressor COMPRESSOR = LZ4Factory.fastestInstance().fastCompressor();
  private static final LZ4SafeDecompressor DECOMPRESSOR =
      LZ4Factory.fastestInstance().safeDecompressor();

  /** The start and end of each stretch of text. */
  private int[] marks = new int[32];

  private int markCount;

  /** Which marks start a text that is kept apart. */
  private final BitSet apart = new BitSet();

  void clear() {
    markCount = 0;
  }

  /** Marks a stretch of the body that follows all those marked so far. */
  void markText(int from, int to) {
    if (markCount > 0 && from - marks[markCount - 1] < MIN_GAP && !apart.get(markCount - 2)) {
      marks[markCount - 1] = to;
    } else {
      addMark(from, to, false);
    }
  }

  /** Marks the text of a frame's string column as a segment of its own, which a scan may skip. */
  void markApart(int from, int to) {
    addMark(from, to, true);
  }

  private void addMark(int from, int to, boolean isApart) {
    apart.set(markCount, isApart);
    if (markCount == marks.length) {
      marks = Arrays.copyOf(marks, 2 * markCount);
    }
    marks[markCount++] = from;
    marks[markCount++] = to;
  }

  /** Forgets what was marked past an offset. */
  void cutAt(int end) {
    while (markCount > 0 && marks[markCount - 2] >= end) {
      markCount -= 2;
    }
    if (markCount > 0) {
      marks[markCount - 1] = Math.min(marks[markCount - 1], end);
    }
  }

  void write(byte[] body, int from, int to, boolean zstd, Backoff backoff, ByteSink out) {
    for (int i = 0; i < markCount; i += 2) {
      int start = marks[i];
      int length = marks[i + 1] - start;
      if (length >= MIN_COMPRESSED && !backoff.skipsNext(length)) {
        store(body, from, start - from, out);
        if (apart.get(i)) {
          out.putUnsigned(APART);
        }
        int before = out.size();
        compress(body, start, length, zstd && length >= MIN_ZSTD, out);
        if (out.size() - before > length - length / 16) {
          backoff.recordFailure();
        }
        from = start + length;
      }
    }
    store(body, from, to - from, out);
  }

  private static void store(byte[] body, int offset, int length, ByteSink out) {
    if (length > 0) {
      out.putUnsigned((long) length << METHOD_BITS | STORED);
      out.putBytes(body, offset, length);
    }
  }

  private static void compress(byte[] body, int offset, int length, boolean zstd, ByteSink out) {
    int start = out.size();
    out.putUnsigned((long) length << METHOD_BITS | (zstd ? ZSTD : LZ4));
    int section = out.beginSection();
    int room = length + length / 64 + 128;
    byte[] target = out.reserve(room);
    int size =
        zstd
            ? (int) Zstd.compressByteArray(target, section, room, body, offset, length, ZSTD_LEVEL)
            : COMPRESSOR.compress(body, offset, length, target, section, room);
    if (size < length - length / 64) {
      out.setSize(section + size);
      out.endSection(section);
    } else {
      out.setSize(start);
      store(body, offset, length, out);
    }
  }

  /** The size of some bytes as one LZ4 block, which is left in the sink's spare room. */
  static int lz4Size(byte[] bytes, int offset, int length, ByteSink spare) {
    int room = COMPRESSOR.maxCompressedLength(length);
    return COMPRESSOR.compress(bytes, offset, length, spare.reserve(room), spare.size(), room);
  }

  /** Appends the body that the segments hold. */
  static void read(ByteSource in, ByteSink body) {
    read(in, body, null);
  }

  /** The same, but with a place for them it leaves the texts that stand apart compressed. */
  static void read(ByteSource in, ByteSink body, @Nullable CompressedTexts deferred) {
    while (in.remaining() > 0) {
      boolean isApart = in.takeIf((byte) APART);
      long head = in.getUnsigned();
      int length = ByteSource.checkCount(head >>> METHOD_BITS, BlockType.MAX_BODY - body.size());
      int method = ByteSource.checkCount(head & ((1 << METHOD_BITS) - 1), ZSTD);
      if (method == STORED) {
        body.putBytes(in.array(), in.take(length), length);
      } else if (isApart && deferred != null) {
        deferred.add(method, in.getSection(), length, body);
      } else {
        int size = in.getCount(in.remaining());
        decompress(
            method, in.array(), in.take(size), size, body.reserve(length), body.size(), length);
        body.setSize(body.size() + length);
      }
    }
  }

  static void decompress(
      int method, byte[] bytes, int offset, int size, byte[] target, int at, int length) {
    long found;
    try {
      found =
          method == LZ4
              ? DECOMPRESSOR.decompress(bytes, offset, size, target, at, length)
              : Zstd.decompressByteArray(target, at, length, bytes, offset, size);
    } catch (LZ4Exception | ZstdException e) {
      throw new MalformedException("a compressed segment is malformed");
    }
    if (found != length) {
      throw new MalformedException("a compressed segment has another length than it states");
    }
  }
}
