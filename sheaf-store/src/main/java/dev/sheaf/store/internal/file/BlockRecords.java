package dev.sheaf.store.internal.file;

import dev.sheaf.DamagedDataException;
import dev.sheaf.SheafException;
import dev.sheaf.internal.Expected;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.store.CompressionCodec;
import dev.sheaf.store.DeserializationStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The records of a run of blocks. Its errors name the file, and an offset in it. */
final class BlockRecords<T> extends DeserializationStream<T> {
  private final FileAccess file;
  private final ChunkInput chunks;
  private final CompressionCodec codec;
  private final Iterator<Block> blocks;
  private final Class<T> type;
  private final Function<InputStream, OpenReader> decoding;
  private Block block = new Block(0, 0, 0, 0);
  private @Nullable OpenReader reader;
  private long left;

  BlockRecords(
      FileAccess file,
      CompressionCodec codec,
      Iterator<Block> blocks,
      Class<T> type,
      Function<InputStream, OpenReader> decoding) {
    super(type);
    this.file = file;
    this.chunks = new ChunkInput(file);
    this.codec = codec;
    this.blocks = blocks;
    this.type = Expected.boxed(type);
    this.decoding = decoding;
  }

  @Override
  protected @Nullable Object fetch() {
    try {
      return next();
    } catch (SheafException e) {
      throw filterFailed() || file.failedWith(e) ? e : locate(e);
    } catch (UncheckedIOException e) {
      throw filterFailed() || file.failedWith(e) ? e : undecodable(e);
    }
  }

  private boolean filterFailed() {
    return reader != null && reader.filterFailed();
  }

  private @Nullable Object next() {
    while (true) {
      if (reader != null) {
        Object record = reader.read();
        if (record == END ? left != reader.passedOver() : left <= reader.passedOver()) {
          throw file.damaged(
              "the block's records are not as many as the index says", block.start());
        }
        if (record != END) {
          left--;
          return Expected.cast(record, type);
        }
        reader.close();
        reader = null;
        // Unused here, but reading a whole file is to vouch for every byte of it.
        chunks.check(block.statistics(), block.end());
      }
      if (!blocks.hasNext()) {
        return END;
      }
      block = blocks.next();
      left = block.records();
      try {
        reader =
            decoding.apply(
                codec.compressedInputStream(chunks.open(block.start(), block.statistics())));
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
  protected void release() {
    try (file) {
      if (reader != null) {
        reader.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
