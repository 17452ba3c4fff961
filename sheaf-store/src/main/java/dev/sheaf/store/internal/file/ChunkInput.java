package dev.sheaf.store.internal.file;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.frame.CheckedBuffer;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;

/** Reads sections of a file, and verifies each chunk's checksum before giving its bytes. */
final class ChunkInput extends InputStream implements CheckedBuffer {
  private final FileAccess file;
  private byte[] chunk = new byte[Integer.BYTES];
  private final ByteSource unread = new ByteSource();
  private long next;
  private long end;

  ChunkInput(FileAccess file) {
    this.file = file;
  }

  /** Moves to the section between two offsets. */
  ChunkInput open(long from, long to) {
    unread.clear();
    next = from;
    end = to;
    return this;
  }

  /** Where the chunks read so far end. */
  long offset() {
    return next;
  }

  @Override
  public int read() {
    return hasMore() ? unread.getByte() : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    if (length == 0) {
      return 0;
    }
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, unread.remaining());
    System.arraycopy(chunk, unread.take(count), bytes, offset, count);
    return count;
  }

  @Override
  public ByteSource buffered() {
    hasMore();
    return unread;
  }

  /** Returns the whole content of the section between two offsets. */
  ByteSource readSection(long from, long to) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    for (open(from, to); hasMore(); unread.clear()) {
      content.write(chunk, unread.position(), unread.remaining());
    }
    return new ByteSource(content.toByteArray());
  }

  /** Throws unless the section between two offsets has right checksums. */
  void check(long from, long to) {
    open(from, to);
    while (hasMore()) {
      unread.clear();
    }
  }

  /** Returns the content of the next chunk, which lasts until another is read. */
  ByteSource readChunk() {
    load();
    ByteSource content = new ByteSource();
    unread.getRest(content);
    return content;
  }

  private boolean hasMore() {
    if (unread.remaining() == 0 && next < end) {
      load();
    }
    return unread.remaining() > 0;
  }

  private void load() {
    long room = Math.min(end - next - FileFormat.CHUNK_OVERHEAD, FileFormat.MAX_CHUNK);
    int length = 0;
    if (room > 0) { // One read: every chunk but a section's last is full.
      int most = (int) room + FileFormat.CHUNK_OVERHEAD;
      if (chunk.length < most) {
        chunk = new byte[most + most / 8];
      }
      file.read(next, chunk, 0, most);
      length = LittleEndian.getInt(chunk, 0);
    }
    if (length <= 0 || length > room) {
      throw file.damaged("a chunk's length is out of range", next);
    }
    int checked = Integer.BYTES + length;
    if (LittleEndian.getInt(chunk, checked) != FileFormat.checksum(next, chunk, checked)) {
      throw file.damaged("the chunk's checksum does not match", next);
    }
    unread.point(chunk, Integer.BYTES, length);
    next += checked + Integer.BYTES;
  }
}
