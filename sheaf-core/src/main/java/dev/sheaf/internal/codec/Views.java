package dev.sheaf.internal.codec;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.shape.ContainerLayout.Places;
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
import java.util.SortedMap;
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
      new FixedCodec(
          100,
          List.class,
          Places.ELEMENTS.after(".writes"),
          list -> after(AllowedWrites.ofList((List<?>) list), list),
          Views::list);
  private static final Codec KEYS =
      new FixedCodec(
          101,
          Set.class,
          Places.ELEMENTS.after(".writes"),
          keys -> after(AllowedWrites.ofMapView((Set<?>) keys), keys),
          parts -> guarded(withKeys(new LinkedHashMap<>(), parts, 1), parts).keySet());
  private static final Codec VALUES =
      new FixedCodec(
          102,
          Collection.class,
          Places.ELEMENTS.after(".writes"),
          values -> after(AllowedWrites.ofMapView((Collection<?>) values), values),
          parts -> guarded(byPosition(parts), parts).values());
  private static final Codec SORTED_KEYS =
      new FixedCodec(
          103,
          Set.class,
          Places.ELEMENTS.after(".comparator"),
          keys -> after(((SortedSet<?>) keys).comparator(), keys),
          parts -> withKeys(new TreeMap<>((Comparator<Object>) parts[0]), parts, 1).keySet());
  private static final Codec IDENTITY_KEYS =
      FixedContainers.whole(
          104,
          Set.class,
          Places.ELEMENTS,
          parts -> withKeys(new IdentityHashMap<>(), IdentityKeys.distinct(parts, 1), 0).keySet());
  private static final Codec ENTRIES =
      FixedContainers.whole(105, Set.class, Places.ELEMENTS, Views::entries);

  private static final Codec SORTED_ENTRIES =
      new FixedCodec(
          108,
          Set.class,
          Places.ELEMENTS.after(".comparator"),
          entries -> after(JdkInternals.keyOrder((Set<?>) entries), entries),
          Views::sortedEntries);

  private Views() {}

  static List<Codec> codecs() {
    return List.of(LIST, KEYS, VALUES, SORTED_KEYS, IDENTITY_KEYS, ENTRIES, SORTED_ENTRIES);
  }

  /** The codec for a private class of {@code java.util} that is not serializable. */
  static @Nullable Codec find(Class<?> type) {
    String name = type.getName();
    if (Map.Entry.class.isAssignableFrom(type)) {
      boolean readOnly =
          AllowedWrites.isReadOnly(type) || type.isAnonymousClass() || name.endsWith("Holder");
      return readOnly ? READ_ONLY_ENTRY : ENTRY;
    }
    if (List.class.isAssignableFrom(type)) {
      return LIST;
    }
    if (SortedSet.class.isAssignableFrom(type)) {
      return SORTED_KEYS;
    }
    if (Set.class.isAssignableFrom(type)) {
      if (name.contains("ReverseLinkedHashSet")) {
        return BuiltIns.find(LinkedHashSet.class);
      }
      if (name.contains("EntrySet") && !AllowedWrites.isReadOnly(type)) {
        return showsKeyOrder(type) ? SORTED_ENTRIES : ENTRIES;
      }
      return name.contains("IdentityHashMap") ? IDENTITY_KEYS : KEYS;
    }
    return Collection.class.isAssignableFrom(type) ? VALUES : null;
  }

  /** The entries of a range of a {@code TreeMap} show their order only where the JDK is open. */
  private static boolean showsKeyOrder(Class<?> entries) {
    Class<?> map = entries.getEnclosingClass();
    return map != null
        && SortedMap.class.isAssignableFrom(map)
        && (map == TreeMap.class || JdkInternals.isOpen());
  }

  private static Set<?> sortedEntries(Object[] parts) {
    Map<Object, Object> map = new TreeMap<>((Comparator<Object>) parts[0]);
    for (int i = 1; i < parts.length; i++) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) parts[i];
      map.put(entry.getKey(), entry.getValue());
    }
    ContainerCodec.checkSize(Set.class, map.size(), parts.length - 1);
    return map.entrySet();
  }

  private static Object[] after(@Nullable Object setting, Object view) {
    Object[] parts = CollectionParts.entries(view, 1);
    parts[0] = setting;
    return parts;
  }

  private static List<Object> list(Object[] parts) {
    List<Object> fixed = Arrays.asList(Arrays.copyOfRange(parts, 1, parts.length));
    return switch ((Integer) parts[0]) {
      case AllowedWrites.NONE -> Collections.unmodifiableList(fixed);
      case AllowedWrites.ONLY_SET -> fixed;
      default -> new ArrayList<>(fixed);
    };
  }

  private static Map<Object, Object> guarded(Map<Object, Object> map, Object[] parts) {
    return (Integer) parts[0] == AllowedWrites.NONE ? Collections.unmodifiableMap(map) : map;
  }

  private static Map<Object, Object> withKeys(Map<Object, Object> map, Object[] keys, int from) {
    for (int i = from; i < keys.length; i++) {
      map.put(keys[i], true);
    }
    ContainerCodec.checkSize(Set.class, map.size(), keys.length - from);
    return map;
  }

  private static Map<Object, Object> byPosition(Object[] parts) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = 1; i < parts.length; i++) {
      map.put(i, parts[i]);
    }
    return map;
  }

  /** Keys that are equal can only have come from a map that tells them apart by identity. */
  private static Set<?> entries(Object[] parts) {
    Object[] keys = Stream.of(parts).map(entry -> ((Map.Entry<?, ?>) entry).getKey()).toArray();
    Map<Object, Object> map = withValues(new LinkedHashMap<>(), keys, parts);
    if (map.size() < keys.length) {
      map = withValues(new IdentityHashMap<>(), IdentityKeys.distinct(keys, 1), parts);
    }
    ContainerCodec.checkSize(Set.class, map.size(), keys.length);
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
