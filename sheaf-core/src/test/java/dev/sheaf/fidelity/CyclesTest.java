package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Identified;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

@SuppressWarnings("JdkObsolete")
class CyclesTest {
  static final class Person {
    final Person parent;
    final List<Person> children = new ArrayList<>();

    Person(Person parent) {
      this.parent = parent;
      if (parent != null) {
        parent.children.add(this);
      }
    }
  }

  @Test
  void anyMemberOfAFamilyMayBeTheRoot() {
    Person root = new Person(null);
    Person child = new Person(root);
    for (Object start : List.of(root, child, new Person(root), new Person(child), root.children)) {
      assertSurvives(start);
    }
  }

  @Test
  @SuppressWarnings("ModifyingCollectionWithItself")
  void containersMayHoldThemselves() {
    Object[] array = {null, "a"};
    array[0] = array;
    assertSurvives(array);
    List<Object> list = new ArrayList<>();
    list.add(list);
    assertSurvives(list);
    Map<String, Object> map = new HashMap<>();
    map.put("self", map);
    assertSurvives(map);
  }

  record Wrapper(int before, Object inner, String after) {}

  /** Many of these can only be built from finished contents, which a cycle does not offer. */
  @TestFactory
  @SuppressWarnings("IdentityHashMapUsage")
  Stream<DynamicTest> aCyclePassesThroughAnyHolderFromEitherEnd() {
    return Stream.<UnaryOperator<Object>>of(
            box -> new Wrapper(1, box, "a"),
            box -> new Wrapper(1, new Wrapper(2, List.of(box), "b"), "a"),
            Optional::of,
            AtomicReference::new,
            List::of,
            Set::of,
            Arrays::asList,
            box -> List.of(1, box, 3),
            box -> Map.of("k", box),
            box -> Map.of(box, "v"),
            box -> Map.entry("k", box),
            box -> new AbstractMap.SimpleImmutableEntry<>("k", box),
            Collections::singletonList,
            Collections::singleton,
            box -> Collections.singletonMap("k", box),
            box -> Collections.nCopies(2, box),
            box -> Collections.unmodifiableList(new ArrayList<>(List.of(box))),
            box -> Collections.synchronizedMap(new HashMap<>(Map.of("k", box))),
            box -> new LinkedList<>(List.of(box)),
            box -> new Vector<>(List.of(box)),
            box -> new ArrayDeque<>(List.of(box)),
            box -> new CopyOnWriteArrayList<>(List.of(box)),
            box -> new LinkedBlockingQueue<>(List.of(box)),
            box -> new TreeMap<>(Map.of("k", box)),
            box -> new EnumMap<>(Map.of(TimeUnit.DAYS, box)),
            box -> new IdentityHashMap<>(Map.of(box, box)),
            box -> ImmutableList.of(box, 2),
            box -> ImmutableMap.of("k", box))
        .flatMap(
            wrap -> {
              Box box = new Box(null);
              box.value = wrap.apply(box);
              return fromEach(box.value.getClass().getName(), box, box.value);
            });
  }

  @Test
  void aRecordMayBeInItsOwnCollections() {
    List<Object> list = new ArrayList<>();
    Map<String, Object> map = new HashMap<>();
    Object[] array = new Object[1];
    Wrapper wrapper = new Wrapper(1, List.of(list, map, array), "a");
    list.add(wrapper);
    list.add(new Wrapper(2, wrapper, "b"));
    map.put("k", wrapper);
    array[0] = wrapper;
    assertSurvives(wrapper);
    assertSurvives(list);
  }

  /** The club comes before and after the name, whether fields go by declaration or alphabet. */
  static final class Member implements Comparable<Member>, Identified {
    Object club;
    final List<String> name;
    Object sameClub;

    Member(String name) {
      this.name = new ArrayList<>(List.of(name));
    }

    @Override
    public int id() {
      return hashCode();
    }

    @Override
    public int compareTo(Member other) {
      return name.get(0).compareTo(other.name.get(0));
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Member member && name.equals(member.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  @TestFactory
  Stream<DynamicTest> keysThatPointToTheirContainerAreFound() {
    return Stream.<Function<List<Member>, Object>>of(
            HashSet::new,
            LinkedHashSet::new,
            TreeSet::new,
            ConcurrentSkipListSet::new,
            CopyOnWriteArraySet::new,
            PriorityQueue::new,
            PriorityBlockingQueue::new,
            Set::copyOf,
            ImmutableSet::copyOf,
            members -> Collections.unmodifiableSet(new HashSet<>(members)),
            members -> new HashMap<>(byKey(members)),
            members -> new LinkedHashMap<>(byKey(members)),
            members -> new TreeMap<>(byKey(members)),
            members -> new Hashtable<>(byKey(members)),
            members -> new ConcurrentHashMap<>(byKey(members)),
            members -> new ConcurrentSkipListMap<>(byKey(members)),
            members -> Map.copyOf(byKey(members)),
            Roster::new)
        .flatMap(
            make -> {
              List<Member> members = Fruit.NAMES.stream().map(Member::new).toList();
              Object container = make.apply(members);
              Box club = new Box(container);
              for (Member member : members) {
                member.club = club;
                member.sameClub = club;
              }
              return fromEach(container.getClass().getName(), members.get(0), club, container);
            });
  }

  static final class Roster extends HashSet<Member> {
    String title = "roster";

    Roster(List<Member> members) {
      super(members);
    }
  }

  private static Map<Member, Member> byKey(List<Member> members) {
    return members.stream().collect(Collectors.toMap(member -> member, member -> member));
  }

  record Key(String name, Box owner) {}

  @Test
  void aRecordMayBeAKeyInItsOwnCycle() {
    Box owner = new Box(null);
    Key key = new Key("a", owner);
    owner.value = new LinkedHashSet<>(List.of(new Key("b", owner), key, new Key("c", owner)));
    assertSurvives(key);
    assertSurvives(owner);
  }

  static final class Team {
    final Set<Object> league;
    final Set<Member> members = new HashSet<>();

    Team(Set<Object> league) {
      this.league = league;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Team team && members.equals(team.members);
    }

    @Override
    public int hashCode() {
      return members.hashCode();
    }
  }

  @Test
  void aKeyMayBeHashedByAnotherSetInTheCycle() {
    Set<Object> league = new LinkedHashSet<>();
    Member last = null;
    for (String name : Fruit.NAMES) {
      Team team = new Team(league);
      last = new Member(name);
      last.club = team;
      team.members.add(last);
      league.add(team);
    }
    assertSurvives(league);
    assertSurvives(last.club);
    assertSurvives(last);
  }

  static final class Ranking implements Comparator<String> {
    final SortedSet<String> names = new TreeSet<>(this);
    final Map<String, Integer> scores = Fruit.fillMap(new HashMap<>());

    @Override
    public int compare(String a, String b) {
      return scores.get(a).compareTo(scores.get(b));
    }
  }

  @Test
  void aComparatorMayOwnTheSetThatItSorts() {
    Ranking ranking = new Ranking();
    Fruit.fill(ranking.names);
    assertSurvives(ranking, copy -> assertThat(copy.names.comparator()).isSameAs(copy));
    assertCopies(ranking.names, copy -> assertThat(copy).containsExactlyElementsOf(Fruit.NAMES));
  }

  record Snapshot(Set<Member> members) {
    Snapshot {
      members = Set.copyOf(members);
    }
  }

  @Test
  void aConstructorOutsideTheCycleSeesAFilledSet() {
    Member member = new Member("a");
    member.club = new HashSet<>(Set.of(member));
    assertSurvives(new Snapshot(Set.of(member)));
    assertSurvives(List.of(member, new Snapshot(Set.of(new Member("b")))));
  }

  private static Stream<DynamicTest> fromEach(String name, Object... roots) {
    return Arrays.stream(roots)
        .map(
            root ->
                dynamicTest(
                    name + " from " + root.getClass().getSimpleName(), () -> assertSurvives(root)));
  }
}
