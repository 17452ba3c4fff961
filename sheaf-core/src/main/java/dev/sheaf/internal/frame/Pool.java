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

  @SuppressWarnings("deprecation") // Its replacement is not in Java 17.
  public T borrow() {
    int slot = (int) Thread.currentThread().getId() & (SLOTS - 1);
    WeakReference<T> reference = slots.get(slot);
    T last = reference == null ? null : reference.get();
    return last != null && last.claim() ? last : borrowAfter(last, slot);
  }

  /** A thread's items form a ring, so that a task with many open streams finds its last task's. */
  @SuppressWarnings("unchecked")
  private T borrowAfter(@Nullable Item last, int slot) {
    Item item = last == null ? null : last.next.get();
    if (item == null || !item.claim()) {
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
    private static final VarHandle FREE;

    static {
      try {
        FREE = MethodHandles.lookup().findVarHandle(Item.class, "free", boolean.class);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Item.free", e);
      }
    }

    private final WeakReference<Item> self = new WeakReference<>(this);
    private volatile WeakReference<Item> next = self;

    @SuppressWarnings("unused") // Used through FREE.
    private boolean free;

    final boolean claim() {
      return FREE.compareAndSet(this, true, false);
    }

    /** Hands the item back. The caller must not touch it again. */
    protected final void release() {
      FREE.setRelease(this, true);
    }
  }
}
