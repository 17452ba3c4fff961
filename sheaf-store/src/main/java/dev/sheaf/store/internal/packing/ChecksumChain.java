package dev.sheaf.store.internal.packing;

import java.util.zip.CRC32C;

/**
 * Gives each block of a stream a checksum that also covers that of the block before. A block that
 * is missing, repeated, out of order or from another stream then fails like a damaged one.
 */
final class ChecksumChain {
  private boolean insideStream;
  private int previous;

  /** Whether the latest block has more after it. */
  boolean isInsideStream() {
    return insideStream;
  }

  /** Returns the checksum of the next block, given all of its bytes before that. */
  int next(byte[] block, int length, boolean last, CRC32C crc) {
    crc.reset();
    for (int shift = 0; insideStream && shift < Integer.SIZE; shift += Byte.SIZE) {
      crc.update(previous >>> shift);
    }
    crc.update(block, 0, length);
    accept((int) crc.getValue(), last);
    return previous;
  }

  /** Moves past a block whose bytes and place have been checked by other means. */
  void accept(int checksum, boolean last) {
    previous = checksum;
    insideStream = !last;
  }
}
