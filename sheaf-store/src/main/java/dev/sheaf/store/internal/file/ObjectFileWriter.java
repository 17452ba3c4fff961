package dev.sheaf.store.internal.file;

import dev.sheaf.internal.Engine;
import dev.sheaf.internal.block.BlockEncoder;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.stats.Statistics;
import dev.sheaf.store.internal.compression.Compression;
import dev.sheaf.store.internal.packing.PackingOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Writes an object file to a stream, which it never seeks and never closes. */
public final class ObjectFileWriter {
  /** Statistics stand together, so that a scan seeks once for thousands of blocks. */
  private static final int SUMMARY_BYTES = 1 << 20;

  private final OutputStream out;
  private final ByteSink summaries = new ByteSink();
  private final ChunkOutput chunks;
  private final Compression.Wrapper<OutputStream> compressor;
  private final BlockEncoder encoder;
  private final ByteSink index = new ByteSink();
  private @Nullable OutputStream compressed;
  private long offset;
  private int records;

  /** Set during each write to the stream, and left set if that write fails. */
  private boolean broken;

  public ObjectFileWriter(
      OutputStream out,
      Engine engine,
      String codecName,
      Compression.Wrapper<OutputStream> compressor)
      throws IOException {
    this.out = out;
    this.compressor = compressor;
    ByteSink bytes = new ByteSink();
    bytes.putLong(FileFormat.MAGIC);
    bytes.putByte(FileFormat.VERSION);
    out.write(bytes.toByteArray());
    chunks = new ChunkOutput(out, FileFormat.PREFIX);
    chunks.write(codecName.getBytes(StandardCharsets.US_ASCII));
    offset = chunks.endSection();
    encoder = new BlockEncoder(engine.catalog(), new Frames());
  }

  /** Adds a record. One that cannot be written is left out, and the file can go on. */
  public void write(@Nullable Object record) throws IOException {
    if (broken || encoder.isFull()) {
      endBlock(false);
    }
    try {
      encoder.write(record);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    records++;
  }

  /** Writes the last block and the index. Without them no reader accepts the file. */
  public void finish() throws IOException {
    endBlock(true);
    broken = true;
    ByteSink outline = new ByteSink();
    encoder.outline().write(outline);
    long indexStart = chunks.writeSection(outline);
    chunks.writeSection(index);
    ByteSink trailer = new ByteSink();
    trailer.putLong(indexStart);
    trailer.putLong(FileFormat.MAGIC);
    out.write(trailer.toByteArray());
    out.flush();
  }

  private void endBlock(boolean last) throws IOException {
    if (broken) {
      throw new IOException("The file failed at an earlier write");
    }
    Statistics statistics;
    try {
      statistics = encoder.endBlock();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    broken = true;
    if (compressed != null) {
      compressed.close();
      compressed = null;
      long dataEnd = chunks.endSection();
      ByteSink summary = new ByteSink();
      statistics.write(summary);
      summaries.putSection(summary.array(), summary.size());
      long end = dataEnd;
      if (last || summaries.size() >= SUMMARY_BYTES) {
        end = chunks.writeSection(summaries);
        summaries.setSize(0);
      }
      index.putUnsigned(records);
      index.putUnsigned(dataEnd - offset);
      index.putUnsigned(end - dataEnd);
      offset = end;
      records = 0;
    }
    broken = false;
  }

  /** Starts a block's compressed stream with its first frame. */
  private final class Frames extends OutputStream {
    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      broken = true;
      if (compressed == null) {
        compressed = compressor.wrap(chunks);
        if (compressed instanceof PackingOutputStream packing) {
          packing.keepTextsApart();
        }
      }
      compressed.write(bytes, from, length);
      broken = false;
    }
  }
}
