package dev.sheaf.tune.internal.events;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;

/** Tasks at 24 bytes each, in chunks, so that millions fit a small heap and growth copies none. */
final class TaskList extends AbstractList<Task> implements RandomAccess {
  private static final int CHUNK = 128;

  private final List<long[]> chunks = new ArrayList<>();
  private int size;

  @Override
  public boolean add(Task task) {
    if (size % CHUNK == 0) {
      chunks.add(new long[3 * CHUNK]);
    }
    long[] chunk = chunks.get(size / CHUNK);
    int at = 3 * (size++ % CHUNK);
    chunk[at] = task.launch();
    chunk[at + 1] = ((long) task.ms() << 32) | task.gcMs();
    chunk[at + 2] = (task.id() << 26) | task.stage();
    return true;
  }

  @Override
  public Task get(int index) {
    long[] chunk = chunks.get(index / CHUNK);
    int at = 3 * (index % CHUNK);
    return new Task(
        chunk[at + 2] >> 26,
        (int) chunk[at + 2] & ((1 << 26) - 1),
        chunk[at],
        (int) (chunk[at + 1] >> 32),
        (int) chunk[at + 1]);
  }

  @Override
  public int size() {
    return size;
  }
}
