package dev.sheaf.internal.frame;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lends reusable state, about as many items as each thread uses at once. Items are held weakly, so
 * the pool pins no memory and no class loader, and an item that is never released costs nothing.
 */
public final class Pool<T extends Pool.Item> {
  private static final int SLOTS = 256;

  private final AtomicReferenceArray<WeakReference<T>> slots = new AtomicReferenceArray<>(SLOTS);
  private final Supplier<T> factory;

  public Pool(Supplier<T> factory) {
    this.factory = factory;
  }

  public T borrow() {
    Thread thread = Thread.currentThread();
    int slot = (int) idOf(thread) & (SLOTS - 1);
    WeakReference<T> reference = slots.get(slot);
    T last = reference == null ? null : reference.get();
    return last != null && last.claim(thread) ? last : borrowAfter(last, slot);
  }

  @SuppressWarnings("deprecation") // Its replacement is not in Java 17.
  private static long idOf(Thread thread) {
    return thread.getId();
  }

  /** A thread's items form a ring, so that a task with many open streams finds its last task's. */
  @SuppressWarnings("unchecked")
  private T borrowAfter(@Nullable Item last, int slot) {
    Item item = last == null ? null : last.next.get();
    if (item == null || !item.claim(Thread.currentThread())) {
      Item following = item;
      item = factory.get();
      if (last != null) {
        item.next = following == null ? last.self : following.self;
        last.next = item.self;
      }
    }
    slots.set(slot, (WeakReference<T>) item.self);
    return (T) item;
  }

  /** What a pool lends. It starts out lent. */
  public abstract static class Item {
    private static final int LENT = 0;
    private static final int FREE = 1;

    /** Free for its owner alone, which can therefore take it without an atomic instruction. */
    private static final int RESERVED = 2;

    /** A thread that borrows an item this many times in a row owns it from then on. */
    private static final int BORROWS_TO_OWN = 1 << 12;

    private static final VarHandle STATE;

    static {
      try {
        STATE = MethodHandles.lookup().findVarHandle(Item.class, "state", int.class);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Item.state", e);
      }
    }

    private final WeakReference<Item> self = new WeakReference<>(this);
    private volatile WeakReference<Item> next = self;

    @SuppressWarnings("unused") // Read through STATE.
    private int state = LENT;

    private @Nullable Thread owner;
    private long lastBorrower;
    private int borrowsInARow;

    final boolean claim(Thread thread) {
      if ((int) STATE.getAcquire(this) == RESERVED && owner == thread) {
        state = LENT;
        return true;
      }
      return claimIfFree(thread);
    }

    private boolean claimIfFree(Thread thread) {
      if (!STATE.compareAndSet(this, FREE, LENT)) {
        return false;
      }
      borrowsInARow = lastBorrower == idOf(thread) ? borrowsInARow + 1 : 1;
      lastBorrower = idOf(thread);
      if (borrowsInARow == BORROWS_TO_OWN) {
        owner = thread;
      }
      return true;
    }

    /** Hands the item back. The caller must not touch it again. */
    protected final void release() {
      STATE.setRelease(this, owner == null ? FREE : RESERVED);
    }
  }
}
