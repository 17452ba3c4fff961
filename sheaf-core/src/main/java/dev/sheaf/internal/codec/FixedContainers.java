package dev.sheaf.internal.codec;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CodecCatalog.Refusal;
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's immutable containers and its wrappers. Their classes are private, so each is found by
 * examples of it.
 */
@SuppressWarnings({"unchecked", "JdkObsolete", "NullAway"}) // Parts are checked by the factories.
final class FixedContainers {
  private final Map<Class<?>, Codec> codecs = new HashMap<>();

  private FixedContainers() {}

  static Map<Class<?>, Codec> codecs() {
    FixedContainers table = new FixedContainers();
    table.addImmutables();
    table.addSmall();
    table.addWrappers();
    return table.codecs;
  }

  private void addImmutables() {
    addInert(
        new FixedCodec(
            29,
            List.class,
            Places.ELEMENTS.after(".allowsNull"),
            list -> {
              Object[] parts = CollectionParts.entries(list, 1);
              parts[0] = allowsNull((List<?>) list);
              return parts;
            },
            parts -> {
              Object[] elements = Arrays.copyOfRange(parts, 1, parts.length);
              return (Boolean) parts[0] ? Stream.of(elements).toList() : List.of(elements);
            }),
        List.of(),
        List.of(0));
    addInert(whole(85, Set.class, Places.ELEMENTS, Set::of), Set.of(), Set.of(0));
    addInert(
        whole(86, Map.class, Places.ENTRIES, FixedContainers::immutableMap),
        Map.of(),
        Map.of(0, 0));
  }

  private void addSmall() {
    addInert(
        whole(
            87,
            List.class,
            Places.ELEMENTS,
            parts ->
                parts.length == 0 ? Collections.emptyList() : Collections.singletonList(parts[0])),
        Collections.emptyList(),
        Collections.singletonList(0));
    addInert(
        whole(
            88,
            Set.class,
            Places.ELEMENTS,
            parts -> parts.length == 0 ? Collections.emptySet() : Collections.singleton(parts[0])),
        Collections.emptySet(),
        Collections.singleton(0));
    addInert(
        whole(
            89,
            Map.class,
            Places.ENTRIES,
            parts ->
                parts.length == 0
                    ? Collections.emptyMap()
                    : Collections.singletonMap(parts[0], parts[1])),
        Collections.emptyMap(),
        Collections.singletonMap(0, 0));
    addInert(
        new FixedCodec(
            90,
            List.class,
            Places.of(".size", "[]"),
            list ->
                CollectionParts.of(
                    ((List<?>) list).size(),
                    ((List<?>) list).isEmpty() ? null : ((List<?>) list).get(0)),
            parts -> Collections.nCopies((Integer) parts[0], parts[1])),
        Collections.nCopies(1, 0));
    addInert(
        new FixedCodec(
            91,
            Optional.class,
            Places.of(".value"),
            optional -> CollectionParts.of(((Optional<?>) optional).orElse(null)),
            parts -> Optional.ofNullable(parts[0])),
        Optional.empty());
    add(
        new FixedCodec(
            109,
            CompletableFuture.class,
            Places.of(".value", ".failure"),
            future -> outcome((CompletableFuture<?>) future),
            parts ->
                parts[1] == null
                    ? CompletableFuture.completedFuture(parts[0])
                    : CompletableFuture.failedFuture((Throwable) parts[1])),
        new CompletableFuture<>());
    add(entry(92, parts -> Map.entry(parts[0], parts[1])), Map.entry(0, 0));
    add(Views.READ_ONLY_ENTRY, new AbstractMap.SimpleImmutableEntry<>(0, 0));
    add(Views.ENTRY, new AbstractMap.SimpleEntry<>(0, 0));
  }

  private void addWrappers() {
    add(wrapper(95, List.class, array -> Arrays.asList((Object[]) array)), Arrays.asList(0, 0));
    add(
        wrapper(
            96,
            Collection.class,
            inner -> Collections.unmodifiableCollection((Collection<?>) inner)),
        Collections.unmodifiableCollection(new ArrayList<>()));
    add(
        wrapper(97, List.class, inner -> Collections.unmodifiableList((List<?>) inner)),
        Collections.unmodifiableList(new ArrayList<>()),
        Collections.unmodifiableList(new LinkedList<>()));
    add(
        wrapper(98, Set.class, inner -> Collections.unmodifiableSet((Set<?>) inner)),
        Collections.unmodifiableSet(new HashSet<>()));
    add(
        wrapper(99, Map.class, inner -> Collections.unmodifiableMap((Map<?, ?>) inner)),
        Collections.unmodifiableMap(new HashMap<>()));
  }

  private void addInert(FixedCodec codec, Object... examples) {
    add(codec.inert(), examples);
  }

  private void add(Codec codec, Object... examples) {
    for (Object example : examples) {
      codecs.put(example.getClass(), codec);
    }
  }

  static FixedCodec whole(int number, Class<?> type, Places places, FixedCodec.Factory factory) {
    return new FixedCodec(
        number, type, places, container -> CollectionParts.entries(container, 0), factory);
  }

  static Codec entry(int number, FixedCodec.Factory factory) {
    return new FixedCodec(
        number,
        Map.Entry.class,
        Places.of(".key", ".value"),
        entry ->
            CollectionParts.of(
                ((Map.Entry<?, ?>) entry).getKey(), ((Map.Entry<?, ?>) entry).getValue()),
        factory);
  }

  /**
   * The codec of a wrapper. The wrapped collection is written as an object of its own, since the
   * record may share it.
   */
  private static Codec wrapper(int number, Class<?> type, Function<Object, Object> wrap) {
    FixedCodec codec =
        new FixedCodec(
            number,
            type,
            Places.of(""),
            wrapper -> CollectionParts.of(JdkInternals.wrapped(wrapper)),
            parts -> wrap.apply(parts[0]));
    return JdkInternals.isOpen() ? codec.inert() : codec;
  }

  private static Object[] outcome(CompletableFuture<?> future) {
    if (!future.isDone()) {
      throw new IllegalStateException(
          "it is a live resource until it completes", Refusal.ofLive("has not completed"));
    }
    return future.handle((value, failure) -> new Object[] {value, failure}).join();
  }

  /** Lists from {@code Stream.toList} take null where those from {@code List.of} throw. */
  private static boolean allowsNull(List<?> list) {
    for (int i = 0; i < list.size(); i++) {
      if (list.get(i) == null) {
        return true;
      }
    }
    return List.copyOf(list) != list;
  }

  private static Map<?, ?> immutableMap(@Nullable Object[] parts) {
    Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[parts.length / 2];
    Arrays.setAll(entries, i -> Map.entry(parts[2 * i], parts[2 * i + 1]));
    return Map.ofEntries(entries);
  }
}
