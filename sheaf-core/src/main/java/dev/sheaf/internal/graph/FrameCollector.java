package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers the frames of one value, to join them into an array. */
final class FrameCollector extends OutputStream {
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

  private final List<byte[]> frames = new ArrayList<>();
  private long size;

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    size += length;
    if (size > MAX_ARRAY) {
      throw new SheafException(
          "The value is over 2 GB, too large for an array. Write it to a stream", null);
    }
    frames.add(Arrays.copyOfRange(bytes, offset, offset + length));
  }

  byte[] join() {
    byte[] all = new byte[(int) size];
    int at = 0;
    for (byte[] frame : frames) {
      System.arraycopy(frame, 0, all, at, frame.length);
      at += frame.length;
    }
    return all;
  }

  void clear() {
    if (size > 0) {
      frames.clear();
      size = 0;
    }
  }
}
