package dev.sheaf.internal.codec;

import static dev.sheaf.internal.cycle.Assembly.Stage.ORDERS;
import static dev.sheaf.internal.cycle.Assembly.Stage.STORES;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The JDK's containers that can be filled after they are created. */
@SuppressWarnings({"JdkObsolete", "unchecked", "rawtypes"})
final class MutableContainers {
  static final Codec ENUM_SET =
      new MutableCodec(
          81,
          EnumSet.class,
          Places.ELEMENTS.after(".type"),
          STORES,
          set -> JdkInternals.enumType(set, (EnumSet<?>) set),
          (type, size) -> EnumSet.noneOf((Class) type));

  private MutableContainers() {}

  static List<Codec> codecs() {
    return List.of(
        new ArrayListCodec(25),
        new HashMapCodec(26),
        hashed(27, HashSet.class, size -> new HashSet<>(tableFor(size))),
        new HashedCodec(
            28,
            LinkedHashMap.class,
            Places.ENTRIES.after(".accessOrder"),
            map -> JdkInternals.isAccessOrdered((LinkedHashMap<?, ?>) map),
            (order, size) ->
                new LinkedHashMap<>(tableFor(size), 0.75f, Boolean.TRUE.equals(order))),
        plain(64, LinkedList.class, size -> new LinkedList<>()),
        plain(65, ArrayDeque.class, ArrayDeque::new),
        plain(66, Vector.class, Vector::new),
        plain(67, Stack.class, size -> new Stack<>()),
        plain(68, ConcurrentLinkedQueue.class, size -> new ConcurrentLinkedQueue<>()),
        plain(69, ConcurrentLinkedDeque.class, size -> new ConcurrentLinkedDeque<>()),
        plain(70, CopyOnWriteArrayList.class, size -> new CopyOnWriteArrayList<>()),
        hashed(71, LinkedHashSet.class, size -> new LinkedHashSet<>(tableFor(size))),
        hashed(72, Hashtable.class, size -> new Hashtable<>()),
        hashed(73, ConcurrentHashMap.class, size -> new ConcurrentHashMap<>()),
        sorted(74, TreeSet.class, TreeSet::comparator, TreeSet::new),
        sorted(75, TreeMap.class, TreeMap::comparator, TreeMap::new),
        sorted(
            76,
            ConcurrentSkipListSet.class,
            ConcurrentSkipListSet::comparator,
            ConcurrentSkipListSet::new),
        sorted(
            77,
            ConcurrentSkipListMap.class,
            ConcurrentSkipListMap::comparator,
            ConcurrentSkipListMap::new),
        sorted(78, PriorityQueue.class, PriorityQueue::comparator, PriorityQueue::new),
        sorted(
            79,
            PriorityBlockingQueue.class,
            PriorityBlockingQueue::comparator,
            order -> new PriorityBlockingQueue<>(1, order)),
        new MutableCodec(
            80,
            EnumMap.class,
            Places.ENTRIES.after(".type"),
            STORES,
            map -> JdkInternals.enumType(map, ((EnumMap<?, ?>) map).keySet()),
            (type, size) -> new EnumMap<>((Class) type)),
        ENUM_SET,
        new IdentityMapCodec(82),
        hashed(83, WeakHashMap.class, size -> new WeakHashMap<>(tableFor(size))),
        new AtomicReferenceCodec(84));
  }

  /** The capacity that a default table grows to, so that the copy of one iterates in its order. */
  private static int tableFor(int size) {
    return Math.max(16, size + (size + 2) / 3);
  }

  private static Places placesOf(Class<?> type) {
    return Map.class.isAssignableFrom(type) ? Places.ENTRIES : Places.ELEMENTS;
  }

  private static Codec hashed(int number, Class<?> type, IntFunction<Object> factory) {
    return new HashedCodec(
        number, type, placesOf(type), any -> null, (none, size) -> factory.apply(size));
  }

  private static Codec plain(int number, Class<?> type, IntFunction<Object> factory) {
    return new MutableCodec(
        number, type, placesOf(type), STORES, any -> null, (none, size) -> factory.apply(size));
  }

  private static <T> Codec sorted(
      int number,
      Class<T> type,
      Function<T, @Nullable Comparator<?>> comparator,
      Function<@Nullable Comparator<Object>, Object> factory) {
    return new SortedCodec(
        number,
        type,
        container -> comparator.apply(type.cast(container)),
        (order, size) -> factory.apply((Comparator<Object>) order));
  }

  /**
   * A sorted container. With a comparator that never returns zero, the order of ties depends on
   * insertion, so both directions are tried.
   */
  private static final class SortedCodec extends MutableCodec {
    SortedCodec(
        int number, Class<?> type, Function<Object, @Nullable Object> setting, Factory factory) {
      super(number, type, placesOf(type).after(".comparator"), ORDERS, setting, factory);
    }

    @Override
    public void fill(Object target, @Nullable Object[] parts) {
      super.fill(target, parts);
      if (!(target instanceof Queue) && !hasOrderOf(target, parts)) {
        @Nullable Object[] reversed = parts.clone();
        for (int i = headCount; i < parts.length; i += entryWidth) {
          System.arraycopy(
              parts, i, reversed, parts.length - (i - headCount) - entryWidth, entryWidth);
        }
        super.fill(target, reversed);
      }
    }

    private boolean hasOrderOf(Object target, @Nullable Object[] parts) {
      int index = headCount;
      for (Object key : target instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) target) {
        if (key != parts[index]) {
          return false;
        }
        index += entryWidth;
      }
      return true;
    }
  }

  /** The commonest container, with calls that the JIT can follow. */
  private static final class ArrayListCodec extends MutableCodec {
    /** Adding more one by one costs more than the two copies that take them all at once. */
    private static final int FEW = 12;

    ArrayListCodec(int number) {
      super(
          number,
          ArrayList.class,
          Places.ELEMENTS,
          STORES,
          any -> null,
          (none, size) -> new ArrayList<>(size));
    }

    @Override
    @Nullable Object[] parts(Object list) {
      return ((ArrayList<?>) list).toArray();
    }

    @Override
    public Object build(@Nullable Object[] parts) {
      if (parts.length > FEW) {
        return new ArrayList<>(Arrays.asList(parts));
      }
      List<@Nullable Object> list = new ArrayList<>(parts.length);
      for (Object part : parts) {
        list.add(part);
      }
      return list;
    }
  }

  /** The commonest map, with calls that the JIT can follow. */
  private static final class HashMapCodec extends HashedCodec {
    HashMapCodec(int number) {
      super(
          number,
          HashMap.class,
          Places.ENTRIES,
          any -> null,
          (none, size) -> new HashMap<>(tableFor(size)));
    }

    @Override
    public Object build(@Nullable Object[] parts) {
      HashMap<@Nullable Object, @Nullable Object> map = new HashMap<>(tableFor(size(parts)));
      for (int i = 0; i < parts.length; i += 2) {
        map.put(parts[i], parts[i + 1]);
      }
      checkSize(map.size(), parts);
      return map;
    }
  }

  private static class HashedCodec extends MutableCodec {
    HashedCodec(
        int number,
        Class<?> type,
        Places places,
        Function<Object, @Nullable Object> setting,
        Factory factory) {
      super(number, type, places, ORDERS, setting, factory);
    }

    @Override
    public List<@Nullable Object> keys(@Nullable Object[] parts) {
      return HashedParts.of(this, parts);
    }
  }

  private static final class IdentityMapCodec extends MutableCodec {
    IdentityMapCodec(int number) {
      super(
          number,
          IdentityHashMap.class,
          Places.ENTRIES,
          STORES,
          any -> null,
          (none, size) -> new IdentityHashMap<>(size));
    }

    @Override
    public void fill(Object target, @Nullable Object[] parts) {
      super.fill(target, IdentityKeys.distinct(parts, 2));
    }
  }

  private static final class AtomicReferenceCodec extends ContainerCodec {
    AtomicReferenceCodec(int number) {
      super(number, AtomicReference.class, Places.of(".value"));
    }

    @Override
    @Nullable Object[] parts(Object reference) {
      return CollectionParts.of(((AtomicReference<?>) reference).get());
    }

    @Override
    public int needs(@Nullable Object[] parts) {
      return 0;
    }

    @Override
    public Object create(@Nullable Object[] parts) {
      return new AtomicReference<>();
    }

    @Override
    public void fill(Object target, @Nullable Object[] parts) {
      ((AtomicReference) target).set(parts[0]);
    }
  }
}
