package dev.sheaf.store.internal.file;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;

/** Passes on the blocks of a remote object file, and fetches them many megabytes at a time. */
final class BlockRuns implements Iterator<Block> {
  private static final int RUN_BYTES = 32 << 20;

  private final FileAccess file;
  private final Iterator<Block> blocks;
  private final Queue<Block> run = new ArrayDeque<>();

  BlockRuns(FileAccess file, Iterator<Block> blocks) {
    this.file = file;
    this.blocks = blocks;
  }

  @Override
  public boolean hasNext() {
    return !run.isEmpty() || blocks.hasNext();
  }

  @Override
  public Block next() {
    if (run.isEmpty()) {
      long bytes = 0;
      long end = 0;
      do {
        Block block = blocks.next();
        long gap = block.start() - end;
        bytes += block.end() - block.start() + (gap <= PrefetchBuffer.MAX_GAP ? gap : 0);
        end = block.end();
        run.add(block);
      } while (bytes < RUN_BYTES && blocks.hasNext());
      file.prefetch(
          run.stream().map(each -> new PrefetchBuffer.Range(each.start(), each.end())).toList());
    }
    return run.remove();
  }
}
