package dev.sheaf.internal.graph;

import dev.sheaf.internal.cycle.StackGuard;
import dev.sheaf.internal.identity.Identities;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Snapshots the objects that a write hook has passed to its stream, but that are written only after
 * the hook returns. The hook may have changed them temporarily. The record is then written from the
 * snapshots in its usual order, so its bytes and the reader's stack depth are unaffected.
 */
public final class Captures {
  /** What a writer or copier gets in place of a value whose state is not a value of its class. */
  public record State(Object value, Object content) {}

  /** One {@code writeUnshared}, whose object may have another state at each call. */
  public record Unshared(Object value, Supplier<Object> state) {}

  private final CodecCatalog catalog;
  private final Identities identities;
  private final IdentityHashMap<Object, Supplier<Object>> states = new IdentityHashMap<>();
  private final StackGuard stack = new StackGuard();
  private Deque<Object> pending = new ArrayDeque<>();
  private @Nullable UnaryOperator<Object> leafCopier;

  /**
   * Starts at the limit, because the walk that leads here may already have used the unchecked
   * stack.
   */
  private int nesting = StackGuard.UNCHECKED_LEVELS;

  public Captures(CodecCatalog catalog, Identities identities) {
    this.catalog = catalog;
    this.identities = identities;
  }

  /** Captures a value and all that it refers to, as far as the record has not met them yet. */
  public void take(@Nullable Object value, ErrorContext site) {
    if (value != null) {
      Deque<Object> outer = enter();
      pending.push(value);
      leave(outer, site);
    }
  }

  /** Like {@link #take}. Returns what to give to {@code writeUnshared} or {@code copyUnshared}. */
  public @Nullable Object takeUnshared(@Nullable Object value, ErrorContext site) {
    Codec codec = value == null ? null : codecOf(value);
    if (value == null || codec == null) {
      return value;
    }
    Deque<Object> outer = enter();
    Unshared unshared = new Unshared(value, capture(value, codec, site));
    leave(outer, site);
    return unshared;
  }

  private Deque<Object> enter() {
    Deque<Object> outer = pending;
    pending = new ArrayDeque<>();
    nesting++;
    return outer;
  }

  private void leave(Deque<Object> outer, ErrorContext site) {
    for (Object value = pending.poll(); value != null; value = pending.poll()) {
      Codec codec = codecOf(value);
      if (codec != null && !isKnown(value)) {
        Object live = value;
        states.put(value, () -> live); // Its parts may lead back to it.
        states.put(value, capture(value, codec, site));
      }
    }
    nesting--;
    pending = outer;
  }

  /** Null for a value that cannot change or cannot be written. */
  private @Nullable Codec codecOf(Object value) {
    try {
      Codec codec = catalog.codecFor(value.getClass());
      return codec.nature() == Codec.Nature.VALUE ? null : codec;
    } catch (CodecCatalog.Refusal refusal) {
      return null; // Its place refuses it or leaves it out.
    }
  }

  private Supplier<Object> capture(Object value, Codec codec, ErrorContext site) {
    try {
      return codec.capture(value, this, site);
    } catch (RuntimeException e) {
      return () -> {
        // Thrown only when the value is written, which never happens if its field is omitted.
        throw e;
      };
    }
  }

  /** For {@link Codec#capture}: has the parts of its value captured next, without recursion. */
  public void follow(@Nullable Object[] parts) {
    for (int i = parts.length - 1; i >= 0; i--) {
      Object part = parts[i];
      if (part != null) {
        pending.push(part);
      }
    }
  }

  /** Whether the stack has room to run one more hook inside those that are running. */
  public boolean hasRoom() {
    return stack.allows(nesting);
  }

  /** Whether the object's state has been written or captured. */
  public boolean isKnown(Object value) {
    return states.containsKey(value) || identities.find(value) != Identities.UNKNOWN;
  }

  Object copyOfLeaf(Object value) {
    if (leafCopier == null) {
      leafCopier = catalog.newCopier();
    }
    return leafCopier.apply(value);
  }

  /** What to give to the value's writer or copier. */
  public Object stateOf(Object value) {
    Supplier<Object> state = states.get(value);
    return state == null ? value : state.get();
  }

  /** Returns the object of an unshared write that is too deep to be written as one. */
  public Object share(Unshared unshared) {
    states.putIfAbsent(unshared.value, unshared.state);
    return unshared.value;
  }
}
