package dev.sheaf.bench.rows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.spark.io.CompressionCodec;

/** One stream through one codec and back, from opening to closing. */
public final class CodecRoundTrip {
  private static final int TURN_BYTES = 4 << 20;
  private static final int MAX_PASSES = 500;

  private final CompressionCodec codec;
  private final RecordedWrites input;
  private final ByteArrayOutputStream sink = new ByteArrayOutputStream();
  private final byte[] buffer = new byte[RecordedWrites.BUFFER];
  private final byte[] compressed;

  /** Compresses the input once, and checks that it reads back. */
  public CodecRoundTrip(CompressionCodec codec, RecordedWrites input) throws IOException {
    this.codec = codec;
    this.input = input;
    write();
    compressed = sink.toByteArray();
    try (InputStream in = open()) {
      if (!Arrays.equals(in.readAllBytes(), input.bytes())) {
        throw new IllegalStateException(codec.getClass().getName() + " changed the bytes");
      }
    }
  }

  /** The size of the compressed stream. */
  public int bytes() {
    return compressed.length;
  }

  /** The time to write and read the stream once. A short one is repeated, for the clock's sake. */
  public double nanos() {
    int passes = Math.min(MAX_PASSES, 1 + TURN_BYTES / input.length());
    long start = System.nanoTime();
    try {
      for (int pass = 0; pass < passes; pass++) {
        write();
        read();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return (double) (System.nanoTime() - start) / passes;
  }

  private void write() throws IOException {
    sink.reset();
    try (OutputStream out = codec.compressedOutputStream(sink)) {
      input.writeTo(out);
    }
  }

  private void read() throws IOException {
    int length = 0;
    try (InputStream in = open()) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        length += count;
      }
    }
    if (length != input.length()) {
      throw new IllegalStateException(
          "%,d of %,d bytes came back".formatted(length, input.length()));
    }
  }

  private InputStream open() {
    return codec.compressedInputStream(new ByteArrayInputStream(compressed));
  }
}
