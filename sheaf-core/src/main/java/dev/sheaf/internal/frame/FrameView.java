package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.MalformedException;
import java.util.zip.CRC32C;

/** Parses a frame's header and sections, for code that repacks frames without the classes. */
public final class FrameView {
  /** The data section: columns, or a row frame's two parts. */
  public final ByteSource data = new ByteSource();

  private final ByteSource in = new ByteSource();
  private final CRC32C crc = new CRC32C();
  private int start;
  private int headerLength;
  private int length;
  private boolean rows;

  /** Whether a frame could start with this byte. */
  public static boolean startsFrame(byte first) {
    return Frame.isKnownMarker(first & 0xFF);
  }

  /** Looks at the frame at an offset. Returns false if no whole frame stands there. */
  public boolean parse(byte[] bytes, int offset, int end) {
    // Cyrillic in UTF-8 may start like a frame, and should not cost an exception.
    if (end - offset < 2
        || !startsFrame(bytes[offset])
        || (bytes[offset + 1] & ~Frame.KNOWN_FLAGS) != 0) {
      return false;
    }
    try {
      in.point(bytes, offset + 1, end - offset - 1);
      rows = (in.getByte() & Frame.ROWS) != 0;
      in.getCount(Frame.MAX_RECORDS);
      int structure = in.getCount(in.remaining());
      in.take(structure);
      rows &= structure > 0; // Without a type it holds no record.
      start = offset;
      headerLength = in.take(0) - offset;
      in.getSection(data);
      length = in.take(Integer.BYTES) + Integer.BYTES - offset;
      return true;
    } catch (MalformedException e) {
      return false;
    }
  }

  public boolean isRows() {
    return rows;
  }

  public int length() {
    return length;
  }

  /** The length of all that precedes the data section. */
  public int headerLength() {
    return headerLength;
  }

  /** Whether the checksum is that of this frame alone, as a row frame's always is. */
  public boolean hasRightChecksum() {
    return endsWithChecksumFrom(start);
  }

  /** Whether the checksum also covers that of a previous frame, which stands just before. */
  public boolean followsPreviousFrame() {
    return start >= Integer.BYTES && endsWithChecksumFrom(start - Integer.BYTES);
  }

  private boolean endsWithChecksumFrom(int from) {
    int end = start + length - Integer.BYTES;
    return LittleEndian.getInt(in.array(), end)
        == Frame.checksum(crc, in.array(), from, end - from);
  }

  /** Adds the checksum of a row frame that starts at an offset and is otherwise complete. */
  public void seal(ByteSink frame, int offset) {
    frame.putInt(Frame.checksum(crc, frame.array(), offset, frame.size() - offset));
  }

  /** Writes a row frame's data section at an offset, and returns where it ends. */
  public static int putRowData(ByteSink numbers, ByteSink texts, byte[] frame, int at) {
    at = ByteSink.putCount(frame, at, ByteSink.sectionLength(numbers.size()) + texts.size());
    at = ByteSink.putCount(frame, at, numbers.size());
    return texts.copyTo(frame, numbers.copyTo(frame, at));
  }
}
