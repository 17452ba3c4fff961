package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.ImmutableList;
import dev.sheaf.Sheaf;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Streams;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** An object with {@code writeReplace} inside a closed one, where Java shows only its stand-in. */
class HiddenSharingTest {
  private static final List<UnaryOperator<Collection<TimeUnit>>> WRAPPERS =
      List.of(
          flags -> Collections.synchronizedSet((Set<TimeUnit>) flags),
          flags -> Collections.unmodifiableSet((Set<TimeUnit>) flags),
          flags -> Collections.checkedSet((Set<TimeUnit>) flags, TimeUnit.class),
          Collections::unmodifiableCollection,
          flags -> Collections.unmodifiableCollection(Collections.synchronizedCollection(flags)));

  @TestFactory
  Stream<DynamicTest> aWrapperShowsTheSetThatItWraps() {
    return WRAPPERS.stream()
        .map(
            wrap -> {
              Set<TimeUnit> flags = EnumSet.of(TimeUnit.DAYS);
              Collection<TimeUnit> view = wrap.apply(flags);
              Collection<TimeUnit> lookAlike = wrap.apply(EnumSet.of(TimeUnit.DAYS));
              Set<TimeUnit> guard = Collections.synchronizedSet(flags);
              return dynamicTest(
                  view.getClass().getName(),
                  () -> {
                    assertFollows(List.of(flags, view, lookAlike), 0, 1, 2);
                    assertFollows(List.of(lookAlike, view, flags), 2, 1, 0);
                    assertFollows(List.of(view, lookAlike, guard), 2, 0, 1);
                  });
            });
  }

  private static void assertFollows(
      List<Collection<TimeUnit>> sets, int changed, int follower, int other) {
    assertCopies(
        sets,
        copy -> {
          copy.get(changed).add(TimeUnit.HOURS);
          assertThat(copy.get(follower)).containsExactly(TimeUnit.HOURS, TimeUnit.DAYS);
          assertThat(copy.get(other)).containsExactly(TimeUnit.DAYS);
        });
  }

  /** The wrappers of a list with random access replace themselves too. */
  @TestFactory
  Stream<DynamicTest> aWrapperMayHoldAnImmutableList() {
    return Stream.<UnaryOperator<List<Box>>>of(
            Collections::synchronizedList,
            Collections::unmodifiableList,
            list -> Collections.checkedList(list, Box.class),
            list -> Collections.synchronizedList(list).subList(0, 1))
        .map(
            wrap -> {
              List<Box> list = List.of(new Box(1));
              List<Box> wrapper = wrap.apply(list);
              return dynamicTest(
                  wrapper.getClass().getName(), () -> assertSurvives(List.of(wrapper, list)));
            });
  }

  static class Attributes extends LinkedHashMap<String, Object> {
    Object extra;
    final Object self = this;
  }

  static class Reference extends AtomicReference<Object> {
    Reference(Object value) {
      super(value);
    }
  }

  static class Proxied implements Serializable {
    Object value;

    private Object writeReplace() {
      return new Form(value);
    }
  }

  record Form(Object value) implements Serializable {
    private Object readResolve() {
      Proxied proxied = new Proxied();
      proxied.value = value;
      return proxied;
    }
  }

  static class Generation implements Serializable {
    int number;

    private Object writeReplace() {
      Generation next = new Generation();
      next.number = number + 1;
      return next;
    }
  }

  @TestFactory
  Stream<DynamicTest> aClosedClassSharesWithFieldsAndWithOthers() {
    return Stream.<Supplier<Object>>of(
            () -> EnumSet.noneOf(TimeUnit.class),
            () -> List.of(new Box(1)),
            () -> ImmutableList.of(1, 2),
            LongAdder::new,
            Proxied::new,
            Generation::new,
            () -> {
              Box captured = new Box(1);
              return (Supplier<Object> & Serializable) () -> captured;
            })
        .map(
            kind ->
                dynamicTest(
                    kind.get().getClass().getName(),
                    () -> assertShared(kind.get(), kind.get(), kind.get())));
  }

  private static void assertShared(Object before, Object after, Object hidden) {
    Attributes map = new Attributes();
    map.putAll(Map.of("before", before, "after", after, "hidden", hidden, "again", hidden));
    map.put("box", new Box(after));
    map.extra = before;
    assertCopies(
        new Object[] {before, map, new Reference(hidden), after},
        copy -> {
          Attributes back = (Attributes) copy[1];
          assertThat(back.get("before")).isSameAs(copy[0]).isSameAs(back.extra);
          assertThat(back.get("after")).isSameAs(copy[3]).isSameAs(((Box) back.get("box")).value);
          assertThat(back.get("hidden"))
              .isSameAs(((Reference) copy[2]).get())
              .isSameAs(back.get("again"))
              .isNotSameAs(copy[0])
              .isNotSameAs(copy[3]);
        });
    assertThat(Streams.trusting().shallowCopy(map).get("hidden")).isSameAs(hidden);
  }

  @Test
  void aStandInOfTheSameClassIsNotReplacedAgain() {
    assertCopies(
        new Reference(new Generation()),
        copy -> assertThat(((Generation) copy.get()).number).isEqualTo(1));
  }

  @Test
  void aCycleMayPassThroughAHiddenObject() {
    Proxied proxied = new Proxied();
    proxied.value = new Box(proxied);
    assertCopies(
        new Reference(proxied),
        copy -> assertThat(((Box) ((Proxied) copy.get()).value).value).isSameAs(copy.get()));
  }

  @Test
  void aRecordMayHaveMany() {
    List<Object> all = new ArrayList<>();
    List<Proxied> shared = Stream.generate(Proxied::new).limit(150).toList();
    shared.forEach(each -> all.add(new Reference(each)));
    all.addAll(shared);
    assertCopies(
        all,
        copy ->
            assertThat(IntStream.range(0, 150))
                .allMatch(i -> ((Reference) copy.get(i)).get() == copy.get(150 + i)));
  }

  @Test
  void strictRegistrationAsksForNoClassOfSheafs() {
    Sheaf strict = Sheaf.builder().requireRegistration(true).build();
    Set<TimeUnit> set = Collections.synchronizedSet(EnumSet.of(TimeUnit.DAYS));
    assertThat(strict.deserialize(strict.serialize(set), Object.class)).isEqualTo(set);
  }

  static class Twice extends HashMap<String, Object> {
    transient Object first = new ArrayList<>(List.of(1));
    transient Object second = first;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeUnshared(first);
      out.writeObject(second);
      out.writeObject(EnumSet.of(TimeUnit.DAYS));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      first = in.readUnshared();
      second = in.readObject();
    }
  }

  @Test
  void aClosedClassMayWriteAPartUnshared() {
    assertCopies(
        new Twice(), copy -> assertThat(List.of(copy.first, copy.second)).containsOnly(List.of(1)));
  }

  static class Tracking extends HashMap<String, Object> {
    Object target;
    int generation;

    private Object writeReplace() {
      Tracking next = new Tracking();
      next.generation = generation + 1;
      return target == null ? next : target;
    }
  }

  @Test
  void aClosedClassMayReplaceItself() {
    Tracking tracking = new Tracking();
    assertCopies(tracking, copy -> assertThat(copy.generation).isEqualTo(1));
    tracking.target = new Box(1);
    assertCopies(
        new Object[] {tracking, tracking.target}, copy -> assertThat(copy[0]).isSameAs(copy[1]));
  }
}
