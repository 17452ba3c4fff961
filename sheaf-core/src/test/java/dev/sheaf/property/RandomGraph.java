package dev.sheaf.property;

import dev.sheaf.testing.Box;
import dev.sheaf.testing.Identified;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Makes an object graph with sharing and cycles, the same for the same random numbers. */
@SuppressWarnings("JdkObsolete")
final class RandomGraph {
  static class Node implements Identified, Comparable<Node> {
    Object any;
    final int id;
    Node next;

    Node(int id) {
      this.id = id;
    }

    @Override
    public int id() {
      return id;
    }

    @Override
    public int compareTo(Node other) {
      return Integer.compare(id, other.id);
    }
  }

  static final class HashedNode extends Node {
    final String name;

    HashedNode(int id) {
      super(id);
      name = "node " + id;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof HashedNode node && name.equals(node.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  static final class Hooked implements Serializable {
    Object value;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(value);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      value = in.readObject();
    }
  }

  record Pair(Object left, Object right) {}

  private final Random random;
  private final boolean cyclic;
  private final List<Object> objects = new ArrayList<>();
  private final List<Node> nodes = new ArrayList<>();
  private final List<Runnable> postponed = new ArrayList<>();

  private RandomGraph(Random random, boolean cyclic) {
    this.random = random;
    this.cyclic = cyclic;
  }

  static Object generate(Random random, int size, boolean cyclic) {
    var graph = new RandomGraph(random, cyclic);
    graph.objects.add(graph.node());
    while (graph.objects.size() < size) {
      graph.objects.add(graph.object());
    }
    graph.postponed.forEach(Runnable::run);
    return new Pair(graph.objects.get(graph.objects.size() - 1), graph.reference());
  }

  private Object object() {
    return switch (random.nextInt(14)) {
      case 0, 1, 2 -> node();
      case 3, 4 -> new Pair(reference(), value());
      case 5 -> List.of(reference(), reference(), reference());
      case 6 ->
          oneOf(
              Optional.of(reference()),
              Map.of("k", reference()),
              Collections.singletonList(value()));
      case 7 -> {
        Object[] array = new Object[random.nextInt(5)];
        yield filled(array, () -> Arrays.setAll(array, i -> value()));
      }
      case 8 -> {
        List<Object> list = oneOf(new ArrayList<>(), new LinkedList<>(), new Vector<>());
        yield filled(
            oneOf(list, list, Collections.unmodifiableList(list)),
            () -> repeat(() -> list.add(value())));
      }
      case 9 -> {
        Set<Node> set = oneOf(new HashSet<>(), new LinkedHashSet<>(), new TreeSet<>());
        yield filled(set, () -> repeat(() -> set.add(pick(nodes))));
      }
      case 10 -> {
        Map<Node, Object> map =
            oneOf(
                new HashMap<>(),
                new TreeMap<>(),
                new IdentityHashMap<>(),
                new ConcurrentHashMap<>());
        yield filled(map, () -> repeat(() -> map.put(pick(nodes), reference())));
      }
      case 11 -> {
        Map<Object, Object> map = oneOf(new HashMap<>(), new LinkedHashMap<>());
        yield filled(map, () -> repeat(() -> map.put(leaf(), value())));
      }
      case 12 -> {
        Hooked hooked = new Hooked();
        yield filled(hooked, () -> hooked.value = value());
      }
      default -> oneOf(random.longs(random.nextInt(4)).toArray(), new Box(value()));
    };
  }

  private Node node() {
    Node node = random.nextBoolean() ? new Node(nodes.size()) : new HashedNode(nodes.size());
    if (!nodes.isEmpty()) {
      filled(
          node,
          () -> {
            node.any = value();
            node.next = random.nextBoolean() ? pick(nodes) : null;
          });
    }
    nodes.add(node);
    return node;
  }

  /** What is filled at once can point only to older objects; what is postponed, to any. */
  private Object filled(Object holder, Runnable fill) {
    if (cyclic) {
      postponed.add(fill);
    } else {
      fill.run();
    }
    return holder;
  }

  private Object value() {
    return random.nextInt(4) == 0 ? leaf() : reference();
  }

  private Object reference() {
    int newest = Math.min(objects.size(), 3);
    return pick(
        random.nextBoolean() ? objects : objects.subList(objects.size() - newest, objects.size()));
  }

  private Object leaf() {
    return switch (random.nextInt(8)) {
      case 0 -> null;
      case 1 -> random.nextInt(10);
      case 2 -> random.nextLong();
      case 3 -> random.nextGaussian();
      case 4 -> pick(List.of(TimeUnit.values()));
      case 5 -> BigDecimal.valueOf(random.nextInt(), random.nextInt(4));
      case 6 -> Instant.ofEpochMilli(random.nextInt());
      default -> "text ".repeat(random.nextInt(3) * 40) + random.nextInt(3);
    };
  }

  private void repeat(Runnable action) {
    for (int left = random.nextInt(5); left > 0; left--) {
      action.run();
    }
  }

  @SafeVarargs
  private <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
