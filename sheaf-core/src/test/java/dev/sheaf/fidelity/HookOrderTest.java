package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertLargeCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.ImmutableList;
import dev.sheaf.SheafException;
import dev.sheaf.testing.JavaSerialization;
import dev.sheaf.testing.RoundTrip;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A hook starts before those of its parts, and finds them finished once it has read them. */
class HookOrderTest {
  interface Parent extends Serializable {
    List<String> arrivals();

    void hold(Object children);
  }

  static class Plain implements Parent {
    Object children;
    transient List<String> arrivals;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      arrivals = new ArrayList<>();
      in.defaultReadObject();
      arrivals.add("end");
    }

    @Override
    public List<String> arrivals() {
      return arrivals;
    }

    @Override
    public void hold(Object children) {
      this.children = children;
    }
  }

  static class Resolving extends Plain {
    private Object readResolve() {
      arrivals.add("resolved");
      return this;
    }
  }

  /** Its own fields are read after its superclass's hook, and in the order of their names. */
  static class Heir extends Plain {
    final Child second = new Child(this, "second");
    final Child first = new Child(this, "first");
  }

  public static class External extends Plain implements Externalizable {
    public External() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeObject(children);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      arrivals = new ArrayList<>(List.of("start"));
      children = in.readObject();
      arrivals.add("end");
    }
  }

  static class Closed extends HashMap<String, Object> implements Parent {
    Object children;
    transient List<String> arrivals;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      arrivals = new ArrayList<>();
      in.defaultReadObject();
      in.registerValidation(() -> arrivals.add("validated"), 0);
      arrivals.add("end");
    }

    @Override
    public List<String> arrivals() {
      return arrivals;
    }

    @Override
    public void hold(Object children) {
      this.children = children;
    }
  }

  static class Child implements Serializable {
    final Parent parent;
    final String name;

    Child(Parent parent, String name) {
      this.parent = parent;
      this.name = name;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      parent.arrivals().add(name);
    }
  }

  record Pair(Object right, Object left) implements Serializable {}

  static class Holder implements Serializable {
    Object second;
    Object first;

    Holder(Object second, Object first) {
      this.second = second;
      this.first = first;
    }
  }

  private static final List<BiFunction<Object, Object, Object>> HOLDERS =
      List.of(
          Pair::new,
          Holder::new,
          List::of,
          Arrays::asList,
          ImmutableList::of,
          (a, b) -> new Object[] {a, b},
          (a, b) -> new ArrayList<>(List.of(a, new Pair(b, a))),
          (a, b) -> new LinkedHashSet<>(List.of(a, b)),
          (a, b) -> new LinkedHashMap<>(Map.of(a, b)),
          (a, b) -> new LinkedBlockingQueue<>(List.of(a, b)),
          (a, b) -> Collections.synchronizedList(new ArrayList<>(List.of(a, b))));

  @TestFactory
  Stream<DynamicTest> childrenFindWhatTheirParentSetUp() {
    return Stream.<Supplier<Parent>>of(
            Plain::new, Resolving::new, Heir::new, External::new, Closed::new)
        .flatMap(
            kind ->
                HOLDERS.stream()
                    .map(
                        holder -> {
                          Parent parent = kind.get();
                          Object children =
                              holder.apply(new Child(parent, "a"), new Child(parent, "b"));
                          parent.hold(children);
                          return dynamicTest(
                              parent.getClass().getSimpleName() + ", " + children.getClass(),
                              () -> assertAsInJava(parent, Parent::arrivals));
                        }));
  }

  private static <T> void assertAsInJava(T value, Function<T, Object> view) throws Exception {
    Object expected = view.apply(JavaSerialization.copy(value));
    assertCopies(value, copy -> assertThat(view.apply(copy)).isEqualTo(expected));
  }

  /** Tells its parts where they are through the thread, so there is no cycle. */
  static class Scope implements Serializable {
    static final ThreadLocal<List<String>> LOG = new ThreadLocal<>();

    final String name;
    final List<Object> parts;
    transient List<String> log;

    Scope(String name, Object... parts) {
      this.name = name;
      this.parts = new ArrayList<>(List.of(parts));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      List<String> outer = LOG.get();
      log = outer == null ? new ArrayList<>() : outer;
      LOG.set(log);
      try {
        log.add("(");
        in.defaultReadObject();
        log.add(name + ")");
      } finally {
        LOG.set(outer);
      }
    }
  }

  record Token(String name) implements Serializable {
    private Object readResolve() {
      Scope.LOG.get().add(name);
      return this;
    }
  }

  @Test
  void theOrderHoldsWithoutACycle() throws Exception {
    Scope shared = new Scope("shared", new Token("t"));
    Scope root = new Scope("root", new Scope("a", List.of(shared)), new Token("u"), shared);
    assertAsInJava(root, copy -> copy.log);
    assertAsInJava(List.of(root, shared), copy -> copy.get(1).log);
  }

  static class Team implements Serializable {
    final List<Player> players = new ArrayList<>();
  }

  static class Player implements Serializable {
    final Team team;

    Player(Team team) {
      this.team = team;
      team.players.add(this);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      if (team.players != null) {
        team.players.add(this);
      }
    }
  }

  @Test
  void aChildFindsItsHoldersCollectionUnset() throws Exception {
    Team team = new Player(new Team()).team;
    assertAsInJava(team, copy -> copy.players.size());
  }

  static class Joiner implements Serializable {
    final Set<Object> set;

    Joiner(Set<Object> set) {
      this.set = set;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      set.add("added");
    }
  }

  @Test
  void whatAHookAddsToASetThatIsBeingReadStays() throws Exception {
    Set<Object> set = new LinkedHashSet<>();
    set.add(new Joiner(set));
    assertAsInJava(set, copy -> List.of(copy.size(), copy.contains("added")));
  }

  static class Lenient implements Serializable {
    final Object part = new Broken();

    private void readObject(ObjectInputStream in) {
      try {
        in.defaultReadObject();
      } catch (Exception expected) {
        // It would go on without its part.
      }
    }
  }

  static class Broken implements Serializable {
    @SuppressWarnings("UnusedVariable")
    private void readObject(ObjectInputStream in) throws IOException {
      throw new InvalidObjectException("broken");
    }
  }

  @Test
  void aHookCannotHideTheFailureOfAPart() {
    assertThatThrownBy(() -> RoundTrip.copy(new Lenient()))
        .isInstanceOf(SheafException.class)
        .hasMessageStartingWith("Cannot read Lenient.part");
  }

  /** Each level is the parent of the next. */
  static class Level extends Plain {
    final Parent above;

    Level(Parent above) {
      this.above = above;
    }
  }

  private static Plain tower(int height) {
    Plain top = new Plain();
    Plain level = top;
    for (int i = 0; i < height; i++) {
      Level next = new Level(level);
      level.hold(new Object[] {next, new Child(level, "child")});
      level = next;
    }
    return top;
  }

  @Test
  void theOrderHoldsAsDeepAsTheStackAllows() throws Exception {
    onStack(
        64 << 20,
        () -> {
          assertLargeCopies(
              tower(5_000),
              copy -> {
                for (; copy.children != null; copy = (Plain) ((Object[]) copy.children)[0]) {
                  assertThat(copy.arrivals).containsExactly("child", "end");
                }
              });
          return null;
        });
  }

  @Test
  void pastThatAHookThatSetsUpForItsPartsIsRefused() {
    assertThatThrownBy(() -> onStack(1 << 20, () -> RoundTrip.copy(tower(20_000))))
        .cause()
        .isInstanceOf(SheafException.class)
        .hasMessageContaining("larger stack");
  }

  static class Link implements Serializable {
    Link next;
    Link previous;
    transient int after;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      after = next == null ? 0 : next.after + 1;
    }
  }

  static class ResolvingLink extends Link {
    private Object readResolve() {
      return this;
    }
  }

  @Test
  void otherHooksPassAtAnyDepth() throws Exception {
    for (Supplier<Link> kind : List.<Supplier<Link>>of(Link::new, ResolvingLink::new)) {
      Link first = kind.get();
      Link last = first;
      for (int i = 0; i < 50_000; i++) {
        last.next = kind.get();
        last.next.previous = last;
        last = last.next;
      }
      onStack(
          1 << 20,
          () -> {
            assertLargeCopies(first, copy -> assertThat(copy.after).isEqualTo(50_000));
            return null;
          });
    }
  }

  private static void onStack(long size, Callable<Object> work) throws Exception {
    var task = new FutureTask<>(work);
    new Thread(null, task, "sized stack", size).start();
    task.get();
  }
}
