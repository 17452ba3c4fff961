package dev.sheaf.bench.rows;

import dev.sheaf.store.internal.packing.PackingInputStream;
import dev.sheaf.store.internal.packing.ShufflePacker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A table through the shuffle writer's packer and back, in pieces that are each read alone. */
public final class PackerRoundTrip {
  private final ShufflePacker packer = new ShufflePacker(/* zstd= */ false);
  private final List<byte[]> pieces = new ArrayList<>();
  private final List<byte[]> packed = new ArrayList<>();
  private final ByteArrayOutputStream sink = new ByteArrayOutputStream();
  private final byte[] buffer = new byte[ShufflePacker.MAX_PIECE];

  /** Cuts rows into pieces of about a size, packs them once, and checks that they read back. */
  public PackerRoundTrip(RecordedWrites rows, int size) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(rows.bytes());
    for (int from = 0, to = 0; from < rows.length(); from = to) {
      while (to < rows.length() && to - from < size) {
        to += Integer.BYTES + bytes.getInt(to);
      }
      byte[] piece = Arrays.copyOfRange(rows.bytes(), from, to + ShufflePacker.SLACK);
      pieces.add(piece);
      pack(piece);
      packed.add(sink.toByteArray());
      if (!Arrays.equals(buffer, 0, unpack(sink.toByteArray()), piece, 0, to - from)) {
        throw new IllegalStateException("The packer changed the bytes");
      }
    }
  }

  /** The size of all the packed pieces. */
  public int bytes() {
    return packed.stream().mapToInt(stream -> stream.length).sum();
  }

  /** The time to pack and unpack every piece once. */
  public double nanos() {
    long start = System.nanoTime();
    try {
      for (int i = 0; i < pieces.size(); i++) {
        pack(pieces.get(i));
        unpack(packed.get(i));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return (double) (System.nanoTime() - start);
  }

  private void pack(byte[] piece) throws IOException {
    sink.reset();
    packer.pack(piece, piece.length - ShufflePacker.SLACK, sink);
  }

  private int unpack(byte[] stream) throws IOException {
    try (InputStream in = new PackingInputStream(new ByteArrayInputStream(stream))) {
      return in.readNBytes(buffer, 0, buffer.length);
    }
  }
}
