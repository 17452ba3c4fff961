package dev.sheaf.store.internal.file;

import dev.sheaf.DamagedDataException;
import dev.sheaf.SheafException;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.trust.ExpectedType;
import dev.sheaf.store.internal.compression.Compression;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The records of a run of blocks. It closes the file after the last. Its errors name the file, and
 * an offset in it.
 */
public final class BlockRecords<T> implements Iterator<T>, Closeable {
  private static final Object END = OpenReader.END;

  private final FileAccess file;
  private final ChunkInput chunks;
  private final Compression codec;
  private final Iterator<Block> blocks;
  private final Class<T> type;
  private final Function<InputStream, OpenReader> decoding;
  private Block block = new Block(0, 0, 0, 0);
  private @Nullable OpenReader reader;
  private long left;
  private @Nullable Object next;
  private boolean fetched;
  private boolean closed;

  BlockRecords(
      FileAccess file,
      Compression codec,
      Iterator<Block> blocks,
      Class<T> type,
      Function<InputStream, OpenReader> decoding) {
    this.file = file;
    this.chunks = new ChunkInput(file);
    this.codec = codec;
    this.blocks = blocks;
    this.type = Kind.boxed(type);
    this.decoding = decoding;
  }

  @Override
  public boolean hasNext() {
    if (!fetched) {
      next = fetch();
      fetched = true;
      if (next == END) {
        close();
      }
    }
    return next != END;
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    fetched = false;
    return ExpectedType.cast(next, type);
  }

  private @Nullable Object fetch() {
    try {
      return decode();
    } catch (SheafException e) {
      throw filterFailed() || file.failedWith(e) ? e : locate(e);
    } catch (UncheckedIOException e) {
      throw filterFailed() || file.failedWith(e) ? e : undecodable(e);
    }
  }

  private boolean filterFailed() {
    return reader != null && reader.filterFailed();
  }

  private @Nullable Object decode() {
    while (true) {
      if (reader != null) {
        Object record = reader.read();
        if (record == END ? left != reader.passedOver() : left <= reader.passedOver()) {
          throw file.damaged(
              "the block's records are not as many as the index says", block.start());
        }
        if (record != END) {
          left--;
          return ExpectedType.cast(record, type);
        }
        reader.close();
        reader = null;
        // The statistics are not needed here, but a full read must check every byte.
        chunks.check(block.statistics(), block.end());
      }
      if (!blocks.hasNext()) {
        return END;
      }
      block = blocks.next();
      left = block.records();
      try {
        reader = decoding.apply(codec.input().wrap(chunks.open(block.start(), block.statistics())));
        reader.expectFileFrames();
      } catch (IOException e) {
        throw undecodable(e);
      }
    }
  }

  private SheafException locate(SheafException failure) {
    return failure instanceof DamagedDataException
        ? undecodable(failure)
        : new SheafException(
            failure.getMessage() + " (in " + file.name() + ", at offset " + block.start() + ")",
            failure);
  }

  private SheafException undecodable(Exception cause) {
    return new DamagedDataException(
        file.name(),
        "the block does not decode (" + cause.getMessage() + ")",
        block.start(),
        cause);
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (file) {
      if (reader != null) {
        reader.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
