package dev.sheaf.spark.internal;

import dev.sheaf.internal.codec.Codecs;
import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ErrorContext;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.shape.ContainerLayout;
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a {@link HashMap} or {@link HashSet} in its usual form, but in the order of its keys. Its
 * own order also depends on its capacity, on the order of insertion, and on hash codes that vary
 * between JVMs. It serves only {@link Encoder#serializeTreeAndRelease}, which returns null if this
 * codec throws.
 */
final class OrderedTables extends Codec {
  // The format's numbers for the two types.
  private static final Codec MAPS = new OrderedTables(builtIn(26), Places.ENTRIES);
  private static final Codec SETS = new OrderedTables(builtIn(27), Places.ELEMENTS);

  /** Up to this many keys are sorted in place, by insertion. */
  private static final int FEW = 16;

  /** How many tables may stand in each other's keys. A cycle would have no end. */
  private static final int MAX_NESTING = 6;

  private static final ThreadLocal<int[]> NESTING = ThreadLocal.withInitial(() -> new int[1]);

  private final Assembly usual;
  private final ContainerLayout layout;

  /** How many parts an entry has. */
  private final int width;

  private OrderedTables(Codec usual, Places places) {
    super(usual.type(), usual.nature(), usual.number());
    this.usual = (Assembly) usual;
    width = places.entry().size();
    layout = new ContainerLayout(usual.type(), true, places, this::sortedParts, this.usual);
  }

  private static Codec builtIn(int number) {
    return new Codecs(Codecs.Source.NONE, Codecs.Source.NONE, type -> true).numbered(number);
  }

  /** All configurations share the two codecs, and so the code that is generated for them. */
  static @Nullable Codec find(Class<?> type) {
    return type == HashMap.class ? MAPS : type == HashSet.class ? SETS : null;
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    return layout.writer(site);
  }

  @Override
  public ValueReader reader(ReadSite site) {
    return layout.reader(site);
  }

  @Override
  public boolean isInert() {
    return true;
  }

  @Override
  public Supplier<Object> capture(Object value, Captures captures, ErrorContext site) {
    throw new IllegalStateException("The record is too deep for a tree");
  }

  private @Nullable Object[] sortedParts(Object table, ErrorContext site) {
    @Nullable Object[] parts = usual.presentParts(table);
    if (parts.length <= width) {
      return parts;
    }
    if (!haveOneOrderedClass(parts)) {
      return sorted(parts, byBytes(parts, ((WriteSite) site).encoder().nested()));
    }
    if (parts.length > FEW * width) {
      return sorted(parts, (a, b) -> compare(parts[a * width], parts[b * width]));
    }
    for (int i = width; i < parts.length; i += width) {
      Object key = parts[i];
      Object last = parts[i + width - 1];
      int at = i;
      for (; at > 0 && compare(parts[at - width], key) > 0; at -= width) {
        parts[at + width - 1] = parts[at - 1];
        parts[at] = parts[at - width];
      }
      parts[at] = key;
      parts[at + width - 1] = last;
    }
    return parts;
  }

  private boolean haveOneOrderedClass(@Nullable Object[] parts) {
    Object first = parts[0];
    if (!(first instanceof String
        || first instanceof Integer
        || first instanceof Long
        || first instanceof Enum)) {
      return false;
    }
    for (int i = width; i < parts.length; i += width) {
      Object key = parts[i];
      if (key == null || key.getClass() != first.getClass()) {
        return false;
      }
    }
    return true;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // The keys have one comparable class.
  private static int compare(@Nullable Object first, @Nullable Object second) {
    return first instanceof String text
        ? text.compareTo((String) second)
        : ((Comparable<Object>) first).compareTo(second);
  }

  /** Orders entries by the bytes of their keys. */
  private Comparator<Integer> byBytes(@Nullable Object[] parts, Encoder encoder) {
    byte[][] keys = new byte[parts.length / width][];
    int[] nesting = NESTING.get();
    nesting[0]++;
    try {
      for (int i = 0; i < keys.length; i++) {
        byte[] key =
            nesting[0] > MAX_NESTING ? null : encoder.serializeTreeAndRelease(parts[i * width]);
        if (key == null) {
          throw new IllegalStateException("A key is not a tree");
        }
        keys[i] = key;
      }
    } finally {
      nesting[0]--;
    }
    return (a, b) -> Arrays.compare(keys[a], keys[b]);
  }

  private @Nullable Object[] sorted(@Nullable Object[] parts, Comparator<Integer> order) {
    Integer[] entries = IntStream.range(0, parts.length / width).boxed().toArray(Integer[]::new);
    Arrays.sort(entries, order);
    @Nullable Object[] sorted = new Object[parts.length];
    for (int i = 0; i < entries.length; i++) {
      System.arraycopy(parts, entries[i] * width, sorted, i * width, width);
    }
    return sorted;
  }
}
