package dev.sheaf.internal.frame;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LittleEndian;
import java.util.zip.CRC32C;

/** What the writer and the reader of frames agree on. See {@code docs/reference/format.md}. */
final class Frame {
  static final int MAGIC = 0xD0;

  /** The version that writers write. Readers also read all earlier ones. */
  static final int VERSION = 2;

  /** Values stand in the order written, not by column. */
  static final int ROWS = 1;

  /** Records alternate between two root places, as keys and values do. */
  static final int PAIRED = 1 << 1;

  /** Some record refers back to one of its objects, or defers one. */
  static final int LINKED = 1 << 2;

  /** Another frame must follow. */
  static final int MORE = 1 << 3;

  /** The last record goes on in the next frame. */
  static final int UNFINISHED = 1 << 4;

  /** The frame holds only more of the previous frame's last record. */
  static final int CONTINUATION = 1 << 5;

  /** The continued record could not be written, and does not exist. */
  static final int ABANDONED = 1 << 6;

  static final int KNOWN_FLAGS = (1 << 7) - 1;

  /** The length of the marker, flags and count of records, in a frame with few records. */
  static final int SHORT_START = 3;

  static final int MAX_RECORDS = 1 << 14;

  /** The most values in all of a frame's columns, which bounds what a reader allocates. */
  static final int MAX_VALUES = 1 << 19;

  /** The memory budget of a stream: the most that it keeps from one frame to the next. */
  static final int MAX_RETAINED_BYTES = 288 << 10;

  /**
   * How many times larger an object file's frames are than a stream's. A task has few files open,
   * and a scan pays for each frame's dictionaries. More would pass {@link #MAX_VALUES}.
   */
  static final int FILE_SCALE = 4;

  /** About what a column takes before it holds a value. */
  static final int COLUMN_OVERHEAD = 96;

  /** A frame with more columns is wide, and may take more than a stream's memory budget. */
  static final int USUAL_COLUMNS = 512;

  private Frame() {}

  /**
   * Whether a stream that exceeds its memory budget keeps its columns, and drops only their arrays.
   * It does while they are few, or while its frames use a good part of them.
   */
  static boolean keepsColumns(int bytesWithoutArrays, int columnsInLastFrame) {
    return bytesWithoutArrays <= (USUAL_COLUMNS + 2 * columnsInLastFrame) * COLUMN_OVERHEAD;
  }

  /** Writes all that precedes the structure's bytes, and returns where they go. */
  static int putHeader(byte[] bytes, int flags, int records, int structureLength) {
    bytes[0] = (byte) (MAGIC | VERSION);
    bytes[1] = (byte) flags;
    return ByteSink.putCount(bytes, ByteSink.putCount(bytes, 2, records), structureLength);
  }

  /** Whether a frame is a row frame of one record, has no links, and ends its stream. */
  static boolean isSingle(byte[] bytes, int offset) {
    return LittleEndian.getInt(bytes, offset) << Byte.SIZE
        == ((MAGIC | VERSION) << 8 | ROWS << 16 | 1 << 24);
  }

  static boolean isKnownMarker(int first) {
    return first > MAGIC && first <= (MAGIC | VERSION);
  }

  /**
   * The checksum of a frame that follows one marked {@link #MORE}. It is chained to that frame's
   * checksum, so a lost or moved frame is noticed.
   */
  static int checksumAfter(int previous, CRC32C crc, byte[] bytes, int offset, int length) {
    crc.reset();
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      crc.update(previous >>> shift);
    }
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }

  static int checksum(CRC32C crc, byte[] bytes, int offset, int length) {
    crc.reset();
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }
}
