package dev.sheaf.tune.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.xerial.snappy.SnappyError;

/**
 * The lines of a file, decompressed, as ranges of one buffer. Empty lines are left out. A line of
 * any length costs no memory: past the buffer's size only its start is shown, and {@link #stream}
 * gives the whole.
 */
public final class Lines implements Closeable {
  private static final int BUFFER = 1 << 18;
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] buffer = new byte[BUFFER];
  private InputStream in;
  private int position;
  private int limit;
  private int start;
  private int end;
  private long lineFeeds;
  private long number;
  private boolean overlong;
  private boolean exhausted;
  private boolean broken;

  /** Opens a file. {@code progress} is told of each number of its stored bytes that are read. */
  public Lines(Path file, LongConsumer progress) throws IOException {
    in =
        new FileInputStream(file.toFile()) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = super.read(bytes, offset, length);
            progress.accept(Math.max(0, count));
            return count;
          }
        };
    try {
      in = Decompression.open(in);
    } catch (IOException e) {
      exhausted = true;
      broken = true;
    }
    while (!exhausted && limit < BUFFER) {
      fill();
    }
  }

  /** The start of the content, a character for each byte. Call it before {@link #next}. */
  public String head() {
    return new String(buffer, 0, limit, ISO_8859_1);
  }

  /** Moves to the next line, if there is one. */
  public boolean next() {
    while (overlong) {
      int rest = restInBuffer(); // It may move the position.
      position += rest;
    }
    int scanned = position;
    while (true) {
      int lineEnd = findBreak(scanned);
      if (lineEnd < limit) {
        show(lineEnd);
        lineFeeds += buffer[lineEnd] == '\n' ? 1 : 0;
        position = scanned = lineEnd + 1;
        if (end > start) {
          return true;
        }
      } else if (exhausted) {
        show(limit);
        position = limit;
        return end > start;
      } else if (limit - position == BUFFER) {
        show(limit);
        overlong = true;
        return true;
      } else {
        scanned = limit - position;
        fill();
      }
    }
  }

  private void show(int lineEnd) {
    start = position;
    end = lineEnd;
    number = lineFeeds + 1;
  }

  /** The number of an overlong line's bytes that are at hand, or 0 once it has ended. */
  private int restInBuffer() {
    while (position == limit && !exhausted) {
      fill();
    }
    int count = findBreak(position) - position;
    overlong = count > 0;
    return count;
  }

  /** Skips eight bytes at a time while none of them is as low as a carriage return. */
  private int findBreak(int from) {
    int i = from;
    while (i < limit) {
      if (i + 8 <= limit) {
        long word = (long) WORD.get(buffer, i);
        long low = (word - 0x0e0e0e0e0e0e0e0eL) & ~word & 0x8080808080808080L;
        if (low == 0) {
          i += 8;
          continue;
        }
        i += Long.numberOfTrailingZeros(low) >>> 3;
      }
      if (buffer[i] == '\n' || buffer[i] == '\r') {
        return i;
      }
      i++;
    }
    return limit;
  }

  private void fill() {
    if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
    }
    try {
      int count = in.read(buffer, limit, BUFFER - limit);
      exhausted = count < 0;
      limit += Math.max(0, count);
    } catch (IOException | RuntimeException | SnappyError e) { // Each codec fails in its own way.
      exhausted = true;
      broken = true;
    }
  }

  /** The caller may overwrite the current line. */
  public byte[] buffer() {
    return buffer;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** The line, a character for each byte. */
  public String text() {
    return new String(buffer, start, end - start, ISO_8859_1);
  }

  /** The line's number, from 1. */
  public long number() {
    return number;
  }

  /** Whether the line goes on past {@link #end}. */
  public boolean overlong() {
    return overlong;
  }

  /** Whether the file ends within this line. */
  public boolean cut() {
    return exhausted && end == limit;
  }

  /** Whether reading failed before the file's end: it is cut within a frame, or damaged. */
  public boolean broken() {
    return broken;
  }

  /** All of an {@link #overlong} line. */
  public InputStream stream() {
    return new InputStream() {
      @Override
      public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] target, int offset, int length) {
        int count = overlong ? Math.min(length, restInBuffer()) : 0;
        System.arraycopy(buffer, position, target, offset, count);
        position += count;
        return overlong ? count : -1;
      }
    };
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
