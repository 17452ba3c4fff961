package dev.sheaf.internal.frame;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;

/**
 * Lends reusable state, about one item per thread. Items are held weakly, so the pool pins no
 * memory and no class loader, and an item that is never released costs nothing.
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
    T item = reference == null ? null : reference.get();
    if (item == null || !item.claim()) {
      item = factory.get();
      slots.set(slot, new WeakReference<>(item));
    }
    return item;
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
