package dev.sheaf.store.internal.file;

import dev.sheaf.DamagedDataException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open file that can be read at any offset. Its errors name it. */
public abstract class FileAccess implements Closeable {
  private final String name;
  private final long size;
  private final @Nullable PrefetchBuffer prefetch;
  private @Nullable RuntimeException failure;

  /**
   * Describes a file.
   *
   * @param remote whether each read is a request that costs as much as a megabyte or so does
   */
  protected FileAccess(String name, long size, boolean remote) {
    prefetch = remote ? new PrefetchBuffer() : null;
    this.name = name;
    this.size = size;
  }

  /** Opens a file of a {@code java.nio} file system. */
  public static FileAccess open(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException(path + " is a folder, not a file");
    }
    FileChannel channel = FileChannel.open(path);
    return new FileAccess(path.toString(), channel.size(), /* remote= */ false) {
      @Override
      protected void readFully(long offset, byte[] bytes, int from, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes, from, length).slice();
        while (buffer.hasRemaining()) {
          if (channel.read(buffer, offset + buffer.position()) < 0) {
            throw new EOFException();
          }
        }
      }

      @Override
      public void close() throws IOException {
        channel.close();
      }
    };
  }

  /** Fills the range, or throws {@link EOFException}. */
  protected abstract void readFully(long offset, byte[] bytes, int from, int length)
      throws IOException;

  final String name() {
    return name;
  }

  final long size() {
    return size;
  }

  final boolean isRemote() {
    return prefetch != null;
  }

  /** Says which bytes the coming reads need, in ascending order. A local file ignores it. */
  final void prefetch(List<PrefetchBuffer.Range> ranges) {
    if (prefetch != null) {
      prefetch.load(ranges, this);
    }
  }

  final void prefetch(long from, long to) {
    prefetch(List.of(new PrefetchBuffer.Range(from, to)));
  }

  final void read(long offset, byte[] bytes, int from, int length) {
    if (prefetch != null && prefetch.copy(offset, bytes, from, length)) {
      return;
    }
    try {
      readFully(offset, bytes, from, length);
    } catch (EOFException e) {
      throw damaged("the file is cut off", offset);
    } catch (IOException e) {
      failure =
          new UncheckedIOException("Cannot read " + name + " at offset " + offset + ": " + e, e);
      throw failure;
    }
  }

  final DamagedDataException damaged(String problem, long offset) {
    DamagedDataException damage = new DamagedDataException(name, problem, offset, null);
    failure = damage;
    return damage;
  }

  /** Whether the exception came from here, and so names the file already. */
  @SuppressWarnings("ReferenceEquality")
  final boolean failedWith(RuntimeException exception) {
    return exception == failure;
  }
}
