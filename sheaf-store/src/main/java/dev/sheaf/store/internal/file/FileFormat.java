package dev.sheaf.store.internal.file;

import dev.sheaf.internal.encoding.LittleEndian;
import java.util.zip.CRC32C;

/** What the writer and the reader of object files agree on. */
final class FileFormat {
  /** Starts and ends a file: the byte 0x89 and then "Sheaf", CR, LF, as a little-endian number. */
  static final long MAGIC = 0x0A0D_6661_6568_5389L;

  static final int VERSION = 1;

  /** The magic number and the version. */
  static final int PREFIX = Long.BYTES + 1;

  /** The offset of the index, and the magic number. */
  static final int TRAILER = 2 * Long.BYTES;

  /** The most bytes in a chunk, which bounds what a reader allocates before it checks them. */
  static final int MAX_CHUNK = 256 << 10;

  /** A chunk's length and checksum. */
  static final int CHUNK_OVERHEAD = 2 * Integer.BYTES;

  private FileFormat() {}

  /** Covers the chunk's offset too, so that sound bytes in the wrong place do not pass. */
  static int checksum(long offset, byte[] chunk, int length) {
    byte[] position = new byte[Long.BYTES];
    LittleEndian.putLong(position, 0, offset);
    CRC32C crc = new CRC32C();
    crc.update(position);
    crc.update(chunk, 0, length);
    return (int) crc.getValue();
  }
}
