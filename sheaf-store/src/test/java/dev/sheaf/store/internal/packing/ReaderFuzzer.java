package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * Jazzer's target: a block with a right checksum gives content or an {@link IOException}. An input
 * is the block's type, its content size in two bytes, and its body or its segments.
 */
public final class ReaderFuzzer {
  /** Beside the type: the input holds segments, and not a body to be stored as one. */
  private static final int SEGMENTS = 4;

  private static final int HEADER = 3;

  private ReaderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (failureOf(input) instanceof EOFException e) {
      throw new AssertionError("Damage looks like an end", e);
    }
  }

  static IOException failureOf(byte[] input) {
    try {
      Packing.unpack(input.length < HEADER ? input : blockOf(input));
      return null;
    } catch (IOException e) {
      return e;
    }
  }

  private static byte[] blockOf(byte[] input) {
    ByteSink block = new ByteSink();
    block.putByte(BlockType.MAGIC | BlockType.VERSION);
    block.putByte((input[0] & 3) | BlockType.LAST);
    int section = block.beginSection();
    block.putUnsigned((input[1] & 0xFF) << 8 | (input[2] & 0xFF));
    if ((input[0] & SEGMENTS) == 0) {
      block.putUnsigned(4L * (input.length - HEADER));
    }
    block.putBytes(input, HEADER, input.length - HEADER);
    block.endSection(section);
    CRC32C crc = new CRC32C();
    crc.update(block.array(), 0, block.size());
    block.putInt((int) crc.getValue());
    return block.toByteArray();
  }

  /** The blocks that the round trip's seeds are packed into, in both forms. */
  static List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (byte[] content : RoundTripFuzzer.seeds()) {
      ByteSource in = new ByteSource(Packing.pack(content, content.length % 3 == 0));
      while (in.remaining() > 0) {
        in.getByte();
        int type = in.getByte() & 3;
        ByteSource segments = new ByteSource();
        in.getSection(segments);
        in.getInt();
        long size = segments.getUnsigned();
        if (size > 16 && size < 1 << 16) {
          ByteSink body = new ByteSink();
          Segments.read(segments.copy(), body);
          seeds.add(input(type, size, new ByteSource(body.toByteArray())));
          seeds.add(input(type | SEGMENTS, size, segments));
        }
      }
    }
    return seeds;
  }

  private static byte[] input(int type, long size, ByteSource rest) {
    ByteSink input = new ByteSink();
    input.putByte(type);
    input.putByte((int) size >> 8);
    input.putByte((int) size);
    input.putBytes(rest.array(), rest.take(0), rest.remaining());
    return input.toByteArray();
  }
}
