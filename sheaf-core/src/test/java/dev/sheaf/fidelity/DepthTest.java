package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertStreamSurvives;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sheaf.Sheaf;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Graphs;
import dev.sheaf.testing.RoundTrip;
import dev.sheaf.testing.Streams;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Depth costs no stack. */
class DepthTest {
  private static final int DEPTH = 100_000;

  static final class Node {
    Node next;
    Node previous;
    int position;
  }

  record Cons(String head, Object tail, long after) {}

  static final class Hooked implements Serializable {
    Object next;

    Hooked(Object next) {
      this.next = next;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(next);
      out.writeInt(7);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      next = in.readObject();
      if (in.readInt() != 7) {
        throw new IOException("data after the link was lost");
      }
    }
  }

  /** Takes several times the stack of a plain hook. */
  static final class Roundabout implements Serializable {
    Object next;

    Roundabout(Object next) {
      this.next = next;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      readAfter(100, in);
    }

    private void readAfter(int calls, ObjectInputStream in)
        throws IOException, ClassNotFoundException {
      if (calls == 0) {
        in.defaultReadObject();
      } else {
        readAfter(calls - 1, in);
      }
    }
  }

  record Resolved(Object next) implements Serializable {
    private Object readResolve() {
      return new Resolved(next);
    }
  }

  private record Kind(String name, UnaryOperator<Object> link) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("classes", Box::new),
          new Kind("records", next -> new Cons("head", next, 1)),
          new Kind("arrays", next -> new Object[] {1, next, "after"}),
          new Kind("lists", next -> new ArrayList<>(List.of(next, 1))),
          new Kind("immutable lists", List::of),
          new Kind("maps", next -> new HashMap<>(Map.of("next", next))),
          new Kind("set members", next -> new HashSet<>(Set.of(new Box(next)))),
          new Kind("optionals", Optional::of),
          new Kind("atomic references", AtomicReference::new),
          new Kind("stream hooks", Hooked::new),
          new Kind("readResolve", Resolved::new));

  @TestFactory
  Stream<DynamicTest> aChainOf100000OnASmallStack() {
    return KINDS.stream()
        .map(
            kind -> dynamicTest(kind.name(), () -> assertSurvivesOnSmallStack(chain(kind, DEPTH))));
  }

  @Test
  void aDoublyLinkedRingOf100000OnASmallStack() throws Exception {
    Node first = new Node();
    Node last = first;
    for (int i = 1; i < DEPTH; i++) {
      last.next = new Node();
      last.next.previous = last;
      last = last.next;
      last.position = i;
    }
    last.next = first;
    first.previous = last;
    assertSurvivesOnSmallStack(first);
  }

  @Test
  void aRingOf100000RecordsOnASmallStack() throws Exception {
    Box end = new Box(null);
    Object chain = end;
    for (int i = 0; i < DEPTH; i++) {
      chain = new Cons("head", chain, i);
    }
    end.value = chain;
    assertSurvivesOnSmallStack(chain);
  }

  @Test
  void aChainOf100000OfEveryKindInTurnAmongOtherRecords() throws Exception {
    Object chain = "end";
    for (int i = 0; i < DEPTH; i++) {
      chain = KINDS.get(i % KINDS.size()).link().apply(chain);
    }
    List<Object> records = new ArrayList<>(Collections.nCopies(Streams.PAST_ROW_LAYOUT, "other"));
    records.add(records.size() - 1, chain);
    Sheaf sheaf = Streams.trusting(true);
    Graphs.assertIsomorphic(
        records, onSmallStack(() -> Streams.read(sheaf, Streams.write(sheaf, records))));
  }

  @Test
  void theRoomFoundForOneChainOfHooksIsNotAssumedForTheNext() throws Exception {
    Object light = chain(new Kind("light", Hooked::new), 5_000);
    Object heavy = chain(new Kind("heavy", Roundabout::new), 5_000);
    assertSurvivesOnSmallStack(new Hooked(new Object[] {light, heavy}));
  }

  /** The work list takes over somewhere in this range, and may do so at any kind of link. */
  @TestFactory
  Stream<DynamicTest> chainsOfEveryModestLength() {
    return KINDS.stream()
        .map(
            kind ->
                dynamicTest(
                    kind.name(),
                    () ->
                        assertStreamSurvives(
                            IntStream.range(0, 140).mapToObj(n -> chain(kind, n)).toList())));
  }

  private static Object chain(Kind kind, int length) {
    Object chain = "end";
    for (int i = 0; i < length; i++) {
      chain = kind.link().apply(chain);
    }
    return chain;
  }

  private static void assertSurvivesOnSmallStack(Object value) throws Exception {
    Graphs.assertIsomorphic(value, onSmallStack(() -> RoundTrip.copy(value)));
  }

  private static Object onSmallStack(Callable<Object> work) throws Exception {
    var task = new FutureTask<>(work);
    new Thread(null, task, "small stack", 1 << 20).start();
    return task.get();
  }
}
