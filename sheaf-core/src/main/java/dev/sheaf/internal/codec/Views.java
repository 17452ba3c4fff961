package dev.sheaf.internal.codec;

import dev.sheaf.internal.codec.ContainerCodec.Shape;
import dev.sheaf.internal.graph.Assembly.Stage;
import dev.sheaf.internal.graph.Codec;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Views of the JDK's collections, such as sublists and key sets, which have no serial form. Each
 * comes back as the same kind of view of a new collection that holds only what was visible.
 */
@SuppressWarnings({"unchecked", "NullAway"}) // Parts are checked by the collections.
final class Views {
  static final Codec ENTRY =
      FixedContainers.entry(94, parts -> new AbstractMap.SimpleEntry<>(parts[0], parts[1]));

  static final Codec READ_ONLY_ENTRY =
      FixedContainers.entry(
          93, parts -> new AbstractMap.SimpleImmutableEntry<>(parts[0], parts[1]));

  private static final Codec LIST =
      new MutableCodec(
          100,
          List.class,
          Shape.ELEMENTS,
          Stage.STORES,
          any -> null,
          (none, n) -> new ArrayList<>(n));

  private static final Codec READ_ONLY_LIST =
      view(101, List.class, parts -> Collections.unmodifiableList(Arrays.asList(parts)));

  private static final Codec KEYS =
      view(102, Set.class, parts -> withKeys(new LinkedHashMap<>(), parts, 0).keySet());

  private static final Codec IDENTITY_KEYS =
      view(
          103,
          Set.class,
          parts ->
              withKeys(new IdentityHashMap<>(), MutableContainers.distinct(parts, 1), 0).keySet());

  private static final Codec SORTED_KEYS =
      new FixedCodec(
          104,
          Set.class,
          Shape.ELEMENTS.after(".comparator"),
          keys -> {
            Object[] parts = Parts.entries(keys, 1);
            parts[0] = ((SortedSet<?>) keys).comparator();
            return parts;
          },
          parts -> withKeys(new TreeMap<>((Comparator<Object>) parts[0]), parts, 1).keySet());

  private static final Codec VALUES = view(105, Collection.class, Views::values);
  private static final Codec ENTRIES = view(106, Set.class, Views::entries);

  private static final Codec READ_ONLY_SET =
      view(
          107,
          Set.class,
          parts -> Collections.unmodifiableSet(new LinkedHashSet<>(Arrays.asList(parts))));

  private static final Codec READ_ONLY_VALUES =
      view(
          108, Collection.class, parts -> Collections.unmodifiableCollection(Arrays.asList(parts)));

  private Views() {}

  static List<Codec> codecs() {
    return List.of(
        LIST,
        READ_ONLY_LIST,
        KEYS,
        IDENTITY_KEYS,
        SORTED_KEYS,
        VALUES,
        ENTRIES,
        READ_ONLY_SET,
        READ_ONLY_VALUES);
  }

  /** The codec for a private class of {@code java.util} that is not serializable. */
  static @Nullable Codec find(Class<?> type) {
    String name = type.getName();
    boolean readOnly =
        name.contains("Immutable") || name.contains("Unmodifiable") || type.isAnonymousClass();
    if (Map.Entry.class.isAssignableFrom(type)) {
      return readOnly || name.endsWith("Holder") ? READ_ONLY_ENTRY : ENTRY;
    }
    if (List.class.isAssignableFrom(type)) {
      return readOnly ? READ_ONLY_LIST : LIST;
    }
    if (SortedSet.class.isAssignableFrom(type)) {
      return SORTED_KEYS;
    }
    if (Set.class.isAssignableFrom(type)) {
      if (readOnly) {
        return READ_ONLY_SET;
      }
      if (name.contains("ReverseLinkedHashSet")) {
        return BuiltIns.find(LinkedHashSet.class);
      }
      if (name.contains("EntrySet")) {
        return ENTRIES;
      }
      return name.contains("IdentityHashMap") ? IDENTITY_KEYS : KEYS;
    }
    if (Collection.class.isAssignableFrom(type)) {
      return readOnly ? READ_ONLY_VALUES : VALUES;
    }
    return null;
  }

  private static Codec view(int number, Class<?> type, FixedCodec.Factory factory) {
    return new FixedCodec(
        number,
        type,
        Shape.ELEMENTS,
        view -> Parts.entries(view, 0),
        parts -> checked(factory.create(parts), parts));
  }

  private static Object checked(Object view, Object[] parts) {
    ContainerCodec.checkSize(view.getClass(), ((Collection<?>) view).size(), parts.length);
    return view;
  }

  private static Map<Object, Object> withKeys(Map<Object, Object> map, Object[] keys, int from) {
    for (int i = from; i < keys.length; i++) {
      map.put(keys[i], true);
    }
    return map;
  }

  private static Collection<Object> values(Object[] parts) {
    Map<Integer, Object> map = new LinkedHashMap<>();
    for (Object part : parts) {
      map.put(map.size(), part);
    }
    return map.values();
  }

  /** Keys that are equal can only have come from a map that tells them apart by identity. */
  private static Set<?> entries(Object[] parts) {
    Object[] keys = Stream.of(parts).map(entry -> ((Map.Entry<?, ?>) entry).getKey()).toArray();
    Map<Object, Object> map = withValues(new LinkedHashMap<>(), keys, parts);
    if (map.size() < keys.length) {
      map = withValues(new IdentityHashMap<>(), MutableContainers.distinct(keys, 1), parts);
    }
    return map.entrySet();
  }

  private static Map<Object, Object> withValues(
      Map<Object, Object> map, Object[] keys, Object[] entries) {
    for (int i = 0; i < keys.length; i++) {
      map.put(keys[i], ((Map.Entry<?, ?>) entries[i]).getValue());
    }
    return map;
  }
}
