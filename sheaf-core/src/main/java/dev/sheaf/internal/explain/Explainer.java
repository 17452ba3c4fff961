package dev.sheaf.internal.explain;

import dev.sheaf.Explanation;
import dev.sheaf.Explanation.Capture;
import dev.sheaf.Explanation.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Walks a graph breadth first, so that depth costs no stack and short paths come first. */
public final class Explainer {
  /** The number of paths can grow exponentially, so only so many lead through one object. */
  private static final int MAX_WAYS = 8;

  /** Only the first path to an object is followed once paths are longer than this. */
  private static final int MAX_REVISIT_LENGTH = 32;

  private static final int MAX_PROBLEMS = 200;
  private static final int MAX_CAPTURES = 5;

  private final IdentityHashMap<Object, ObjectNode> nodes = new IdentityHashMap<>();
  private final List<ObjectPath> ways = new ArrayList<>();

  private Explainer() {}

  public static Explanation explain(Object root) {
    Explainer explainer = new Explainer();
    explainer.walk(root);
    return new Explanation(
        explainer.problems(), explainer.captures(), explainer.ways.get(0).weight);
  }

  private void walk(Object root) {
    ObjectNode first = new ObjectNode(root);
    nodes.put(root, first);
    add(new ObjectPath(null, "", first));
    for (int i = 0; i < ways.size(); i++) {
      ObjectPath way = ways.get(i);
      for (ObjectNode.Edge edge : way.node.edges) {
        ObjectNode node = nodes.computeIfAbsent(edge.target(), ObjectNode::new);
        if (node.ways == 0 || isWorthAnotherWay(way, node)) {
          add(new ObjectPath(way, edge.step(), node));
        }
      }
    }
    for (int i = ways.size() - 1; i > 0; i--) {
      ObjectPath way = ways.get(i);
      ObjectPath before = way.before;
      if (before != null) {
        before.weight += way.weight;
        if (before.heaviest == null || way.weight > before.heaviest.weight) {
          before.heaviest = way;
        }
      }
    }
  }

  private static boolean isWorthAnotherWay(ObjectPath from, ObjectNode node) {
    if (node.rejection != null && node.edges.isEmpty()) {
      return true; // Every field that holds a rejected object needs a fix.
    }
    return node.ways < MAX_WAYS
        && !node.edges.isEmpty()
        && from.length < MAX_REVISIT_LENGTH
        && !from.passes(node);
  }

  private void add(ObjectPath way) {
    way.weight = way.node.ways++ == 0 ? way.node.bytes : 0;
    ways.add(way);
  }

  private List<Problem> problems() {
    Set<Problem> problems = new LinkedHashSet<>();
    Set<List<?>> seen =
        new HashSet<>(); // A container's elements share one path, which is costly to spell.
    for (ObjectPath way : ways) {
      String rejection = way.node.rejection;
      if (rejection != null
          && problems.size() < MAX_PROBLEMS
          && seen.add(Arrays.asList(way.before, way.step, way.node.type, rejection))) {
        problems.add(new Problem(way.path(), way.node.type, rejection, Fixes.of(way)));
      }
    }
    return List.copyOf(problems);
  }

  private List<Capture> captures() {
    List<Capture> captures = new ArrayList<>();
    ways.stream()
        .filter(way -> way.length == 1 && way.weight > 0)
        .sorted(Comparator.comparingLong((ObjectPath way) -> way.weight).reversed())
        .limit(MAX_CAPTURES)
        .forEach(
            way ->
                captures.add(
                    new Capture(way.path(), way.node.type, way.weight, bulkOf(way).path())));
    return captures;
  }

  /** Descends from a captured value for as long as a single part holds most of its bytes. */
  private static ObjectPath bulkOf(ObjectPath capture) {
    ObjectPath bulk = capture;
    while (bulk.heaviest != null
        && 2 * bulk.heaviest.weight > capture.weight
        && !bulk.heaviest.step.equals(bulk.step)) {
      bulk = bulk.heaviest;
    }
    return bulk;
  }
}
