package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.CheckedBuffer;
import dev.sheaf.store.internal.Lz4Input;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Verifies blocks and restores their content. It reads no byte past the block in hand. */
final class BlockReader {
  /** The first byte of {@code LZ4Block}, which starts each block of Spark's default codec. */
  private static final byte LZ4_MAGIC = 'L';

  private static final int LZ4_CHUNK = 32 << 10;

  /** No block is shorter, and this much always covers its length. */
  private static final int MIN_BLOCK = 8;

  private static final BlockType[] TYPES = BlockType.values();

  private final InputStream in;
  private final ChecksumChain chain = new ChecksumChain();
  private @Nullable InputStream lz4Stream;
  private long offset;

  BlockReader(InputStream in) {
    this.in = in;
  }

  /** Puts the next content, which may be none, in an empty sink. Returns false at the end. */
  boolean read(ByteSink content, @Nullable CompressedTexts deferred) throws IOException {
    try {
      return lz4Stream != null ? readLz4(lz4Stream, content) : readBlock(content, deferred);
    } catch (EOFException e) {
      throw damaged("it is cut off", e);
    } catch (MalformedException e) {
      throw damaged(String.valueOf(e.getMessage()), e);
    }
  }

  private boolean readBlock(ByteSink content, @Nullable CompressedTexts deferred)
      throws IOException {
    int first = in.read();
    if (first < 0 && !chain.isInsideStream()) {
      return false;
    }
    if (first == LZ4_MAGIC && !chain.isInsideStream()) {
      offset++;
      lz4Stream = openLz4();
      return true;
    }
    int version = first - BlockType.MAGIC;
    if (version < 1 || version > BlockType.VERSION) {
      throw damaged(
          first < 0
              ? "it is cut off between two blocks"
              : (first & 0xF0) == BlockType.MAGIC
                  ? "format version " + (first & 0x0F) + " is not one that this release reads"
                  : "these bytes were written neither by Sheaf's codec nor by LZ4",
          null);
    }
    try (BlockContext context = BlockContext.borrow()) {
      ByteSink block = context.block;
      block.putByte(first);
      fetch(block, MIN_BLOCK);
      ByteSource source = new ByteSource();
      source.point(block.array(), 1, MIN_BLOCK - 1);
      int flags = source.getByte();
      int length = 1 + ByteSource.checkCount(source.getUnsigned() - 1, BlockType.MAX_BODY);
      int start = source.take(0);
      int size = start + length + Integer.BYTES;
      ByteSource whole = fetchRest(block, size);
      byte[] bytes = whole.array();
      int at = whole.position();
      boolean last = (flags & BlockType.LAST) != 0;
      int checksum = LittleEndian.getInt(bytes, at + start + length);
      if (bytes != block.array()) {
        chain.accept(checksum, last);
      } else if (checksum != chain.next(bytes, start + length, last, context.crc)) {
        throw damaged("a block's checksum does not match: it is damaged or out of place", null);
      }
      source.point(bytes, at + start, length);
      unpack(
          TYPES[ByteSource.checkCount(flags & ~BlockType.LAST, TYPES.length - 1)],
          version,
          source,
          content,
          deferred,
          context);
      offset += size;
      return true;
    }
  }

  /** Returns all of a block whose start has been read, where it lies if the stream allows that. */
  private ByteSource fetchRest(ByteSink block, int size) throws IOException {
    ByteSource whole = new ByteSource();
    int read = block.size();
    ByteSource next = in instanceof CheckedBuffer lender ? lender.buffered() : whole;
    int at = next.position() - read; // The start is still there, unless the buffer was refilled.
    if (at >= 0
        && next.remaining() >= size - read
        && Arrays.equals(next.array(), at, at + read, block.array(), 0, read)) {
      next.take(size - read);
      whole.point(next.array(), at, size);
    } else {
      fetch(block, size);
      whole.point(block.array(), 0, size);
    }
    return whole;
  }

  private void fetch(ByteSink block, int size) throws IOException {
    int missing = size - block.size();
    if (in.readNBytes(block.reserve(missing), block.size(), missing) < missing) {
      throw new EOFException();
    }
    block.setSize(size);
  }

  private static void unpack(
      BlockType type,
      int version,
      ByteSource source,
      ByteSink content,
      @Nullable CompressedTexts deferred,
      BlockContext context) {
    int size =
        source.getCount(type == BlockType.BYTES ? BlockType.MAX_FRAME : BlockType.MAX_CONTENT);
    if (type == BlockType.BYTES) {
      Segments.read(source, content, deferred);
    } else {
      ByteSink body = context.body;
      Segments.read(source, body);
      source.point(body.reserve(TextPacker.SLACK), 0, body.size());
      if (type == BlockType.FRAMES) {
        new FrameUnpacker(source, version, context).unpack(size, content);
      } else {
        RowRun.unpack(type, source, size, content, context);
      }
    }
    if (content.size() != size) {
      throw new MalformedException("a block has another size than it states");
    }
  }

  private InputStream openLz4() {
    InputStream rest =
        new FilterInputStream(in) {
          @Override
          public int read(byte[] target, int start, int length) throws IOException {
            int count = super.read(target, start, length);
            offset += Math.max(count, 0);
            return count;
          }

          @Override
          public void close() {} // A sequence closes each stream that ends.
        };
    return Lz4Input.open(
        new SequenceInputStream(new ByteArrayInputStream(new byte[] {LZ4_MAGIC}), rest),
        /* oneStream= */ true);
  }

  private boolean readLz4(InputStream stream, ByteSink content) throws IOException {
    int count = stream.read(content.reserve(LZ4_CHUNK), 0, LZ4_CHUNK);
    content.setSize(Math.max(count, 0));
    lz4Stream = count < 0 ? null : stream;
    return true;
  }

  private IOException damaged(String problem, @Nullable Throwable cause) {
    return new IOException(
        "Cannot decompress the stream at offset " + offset + ": " + problem, cause);
  }
}
