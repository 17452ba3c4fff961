package dev.sheaf.store.internal.file;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LittleEndian;
import java.io.IOException;
import java.io.OutputStream;

/** Cuts each section of a file into chunks with checksums. Flushing and closing it do nothing. */
final class ChunkOutput extends OutputStream {
  private final OutputStream out;
  private final ByteSink chunk = new ByteSink();
  private long offset;

  ChunkOutput(OutputStream out, long offset) {
    this.out = out;
    this.offset = offset;
    chunk.putInt(0);
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    while (length > 0) {
      int count = Math.min(length, FileFormat.MAX_CHUNK - content());
      chunk.putBytes(bytes, from, count);
      from += count;
      length -= count;
      if (content() == FileFormat.MAX_CHUNK) {
        send();
      }
    }
  }

  /** Ends a section, and returns the offset after it. */
  long endSection() throws IOException {
    if (content() > 0) {
      send();
    }
    return offset;
  }

  /** Writes a whole section, and returns the offset after it. */
  long writeSection(ByteSink section) throws IOException {
    write(section.array(), 0, section.size());
    return endSection();
  }

  private int content() {
    return chunk.size() - Integer.BYTES;
  }

  private void send() throws IOException {
    LittleEndian.putInt(chunk.array(), 0, content());
    chunk.putInt(FileFormat.checksum(offset, chunk.array(), chunk.size()));
    out.write(chunk.array(), 0, chunk.size());
    offset += chunk.size();
    chunk.setSize(Integer.BYTES);
  }
}
