package dev.sheaf.internal.frame;

import dev.sheaf.DamagedDataException;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Splits a stream or an array into frames, and checks each frame's checksum. */
final class FrameInput {
  private static final byte[] EMPTY = {};

  /** Enough to fetch many small frames at once, and little to move before a large one. */
  private static final int READ_AHEAD = 2 << 10;

  /** The most bytes in a count or length. */
  private static final int MAX_COUNT = 3;

  /** The most that precedes the structure's bytes. No frame is shorter. */
  private static final int MAX_HEADER = 2 + 2 * MAX_COUNT;

  /**
   * An input array up to this size is copied, which is cheaper than storing and clearing references
   * to it.
   */
  private static final int MAX_COPIED = 1 << 10;

  final ByteSource structure = new ByteSource();
  final ByteSource data = new ByteSource();
  int version = Frame.VERSION;
  int flags;
  int records;

  private final CRC32C crc = new CRC32C();
  private @Nullable InputStream in;
  private @Nullable DeferredTexts deferred;
  private byte[] ownBuffer = EMPTY;
  private byte[] buffer = EMPTY;

  /** The current frame starts here in the buffer, and at {@link #offset} in the stream. */
  private int start;

  private long offset;
  private int parsed;
  private int end;
  private boolean inStream;
  private int checksum;

  void open(InputStream in) {
    use(ownBuffer, 0, 0);
    this.in = in;
    deferred = in instanceof DeferredTexts texts && texts.defersTexts() ? texts : null;
  }

  void open(byte[] bytes, int from, int length) {
    if (length > MAX_COPIED) {
      use(bytes, from, length);
      return;
    }
    if (length > ownBuffer.length) {
      ownBuffer = new byte[MAX_COPIED];
    }
    System.arraycopy(bytes, from, ownBuffer, 0, length);
    use(ownBuffer, 0, length);
  }

  /**
   * Opens an array at its frame, if it is small, and all one sound row frame of one record without
   * links. The caller is to {@link #splitSingle} it.
   */
  boolean openSingle(byte[] bytes, int from, int length) {
    int checked = length - Integer.BYTES;
    if (checked < MAX_HEADER - 1
        || length > Math.min(MAX_COPIED, ownBuffer.length)
        || !Frame.isSingle(bytes, from)
        || LittleEndian.getInt(bytes, from + checked)
            != Frame.checksum(crc, bytes, from, checked)) {
      return false;
    }
    System.arraycopy(bytes, from, ownBuffer, 0, checked);
    data.point(ownBuffer, Frame.SHORT_START, checked - Frame.SHORT_START);
    version = Frame.VERSION;
    return true;
  }

  void splitSingle() {
    data.getSection(structure);
    if (data.getCount(Integer.MAX_VALUE) != data.remaining()) {
      throw damaged("the frame's header is out of range");
    }
  }

  private void use(byte[] bytes, int from, int length) {
    if (buffer != bytes) {
      buffer = bytes;
    }
    in = null;
    deferred = null;
    start = from;
    end = from + length;
    offset = 0;
    parsed = 0;
    inStream = false;
  }

  /** Drops the input. Returns true if a {@link ByteSource} on the frame may still refer to it. */
  boolean detach() {
    boolean foreign = buffer != ownBuffer;
    use(ownBuffer, 0, 0);
    return foreign;
  }

  /** Whether the input is an array that ends with the current frame. */
  boolean isLast() {
    return in == null && start + parsed == end;
  }

  long offset() {
    return offset;
  }

  /** Whether the current exception came from the underlying stream. */
  boolean streamFailed() {
    return inStream;
  }

  /**
   * Moves to the next frame, or returns false where the input ends before its first byte.
   *
   * @param promised whether the current frame said that another must follow
   */
  boolean next(boolean promised) {
    start += parsed;
    offset += parsed;
    parsed = 0;
    if (!fetch(1)) {
      return false;
    }
    takeVersion(buffer[start] & 0xFF, promised);
    require(MAX_HEADER);
    flags = buffer[start + 1] & 0xFF;
    parsed = 2;
    records = nextCount(Frame.MAX_RECORDS);
    int structureLength = nextCount(ByteSink.MAX_SECTION);
    int structureAt = parsed;
    parsed += structureLength;
    require(parsed + MAX_COUNT);
    int dataLength = nextCount(ByteSink.MAX_SECTION);
    int dataAt = parsed;
    parsed += dataLength + Integer.BYTES;
    require(parsed);
    if (deferred == null) {
      check(dataAt + dataLength, promised);
    } else {
      deferred.dropBefore(offset);
    }
    structure.point(buffer, start + structureAt, structureLength);
    data.point(buffer, start + dataAt, dataLength);
    return true;
  }

  private void check(int length, boolean promised) {
    checksum =
        promised && version > 1
            ? Frame.checksumAfter(checksum, crc, buffer, start, length)
            : Frame.checksum(crc, buffer, start, length);
    if (LittleEndian.getInt(buffer, start + length) != checksum) {
      throw damaged("the frame's checksum does not match: it has changed, or is out of sequence");
    }
  }

  /**
   * Decompresses a column's text, which is the rest of that column, if the stream has deferred it.
   */
  void expand(ByteSource text) {
    if (deferred != null) {
      deferred.expand(offset + text.position() - start, buffer, text.position(), text.remaining());
    }
  }

  DamagedDataException damaged(String problem) {
    return new DamagedDataException(problem, offset);
  }

  private void takeVersion(int first, boolean promised) {
    if (!Frame.isKnownMarker(first)) {
      throw damaged(
          (first & 0xF0) == Frame.MAGIC
              ? "format version " + (first & 0x0F) + " is not one that this release reads"
              : "these bytes are not a Sheaf frame");
    }
    if (promised && first != (Frame.MAGIC | version)) {
      throw damaged("the frame has another version than the one before it");
    }
    version = first - Frame.MAGIC;
  }

  private int nextCount(int max) {
    int first = buffer[start + parsed++];
    if (first >= 0) {
      return first;
    }
    int count = first & 0x7F;
    for (int shift = 7; shift < 7 * MAX_COUNT; shift += 7) {
      int next = buffer[start + parsed++];
      count |= (next & 0x7F) << shift;
      if (next >= 0 && count <= max) {
        return count;
      }
    }
    throw damaged("the frame's header is out of range");
  }

  /**
   * Reads until the buffer holds the frame's first bytes. This may move the frame within the
   * buffer.
   */
  private void require(int frameBytes) {
    if (!fetch(frameBytes)) {
      throw damaged("the data is cut off " + (end - start) + " bytes into a frame");
    }
  }

  private boolean fetch(int frameBytes) {
    return end - start >= frameBytes || (in != null && read(in, frameBytes));
  }

  private boolean read(InputStream stream, int frameBytes) {
    inStream = true;
    try {
      if (deferred != null && start == end) {
        borrow(deferred.buffered());
      }
      if (end - start < frameBytes) {
        copyFrom(stream, frameBytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    inStream = false;
    return end - start >= frameBytes;
  }

  /** Uses the stream's own array, which in an object file holds just one frame. */
  private void borrow(ByteSource bytes) {
    buffer = bytes.array();
    start = bytes.take(bytes.remaining());
    end = bytes.position();
  }

  private void copyFrom(InputStream stream, int frameBytes) throws IOException {
    int wanted = frameBytes + READ_AHEAD;
    if (buffer != ownBuffer || wanted > buffer.length - start) {
      if (wanted > ownBuffer.length) {
        ownBuffer = new byte[wanted + wanted / 8];
      }
      System.arraycopy(buffer, start, ownBuffer, 0, end - start);
      buffer = ownBuffer;
      end -= start;
      start = 0;
    }
    for (int count = 0; end - start < frameBytes && count >= 0; end += Math.max(count, 0)) {
      count = stream.read(buffer, end, start + wanted - end);
    }
  }
}
