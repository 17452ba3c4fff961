package dev.sheaf.sql.internal.compile;

import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Case;
import dev.sheaf.sql.internal.tree.Node.In;
import dev.sheaf.sql.internal.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Chooses the subtrees that become methods of their own, so that the JIT compiles every method. */
final class MethodSplitter {
  /** Nodes in a method. Each takes up to about 45 bytes, and the JIT stops at 8,000. */
  private static final int BUDGET = 160;

  /** The most terms or branches that stay together in a large tree. */
  private static final int WIDTH = 16;

  private final Set<Node> parts = Collections.newSetFromMap(new IdentityHashMap<>());

  boolean contains(Node node) {
    return parts.contains(node);
  }

  /** Returns an equivalent tree, and records which of its subtrees become methods. */
  Node split(Node tree) {
    if (size(tree) <= BUDGET) {
      return tree;
    }
    Node narrow = Trees.rewrite(tree, MethodSplitter::narrow);
    splitOff(narrow);
    return narrow;
  }

  private static int weight(Node node) {
    return node instanceof In in
        ? 2 * Math.min(in.constants().size(), BranchEmitter.LONGEST_CHAIN)
        : 1;
  }

  private static int size(Node node) {
    int size = weight(node);
    for (Node child : node.children()) {
      size += size(child);
    }
    return size;
  }

  private static Node narrow(Node node) {
    if (node instanceof Case choice) {
      Node rest = choice.otherwise();
      for (int end = choice.conditions().size(); end > 0; end -= WIDTH) {
        int start = Math.max(0, end - WIDTH);
        rest =
            new Case(
                choice.conditions().subList(start, end),
                choice.results().subList(start, end),
                rest,
                choice.type());
      }
      return rest;
    }
    List<Node> terms = node.children();
    if (terms.size() <= WIDTH) {
      return node;
    }
    // Only AND, OR and COALESCE are this wide, and they are associative.
    List<Node> groups = new ArrayList<>();
    for (int start = 0; start < terms.size(); start += WIDTH) {
      groups.add(node.with(terms.subList(start, Math.min(terms.size(), start + WIDTH))));
    }
    return narrow(node.with(groups));
  }

  /** Splits off the largest children until the node fits a method. Returns its remaining size. */
  private int splitOff(Node node) {
    List<Node> children = node.children();
    List<Integer> sizes = new ArrayList<>();
    int size = weight(node);
    for (Node child : children) {
      int kept = splitOff(child);
      sizes.add(kept);
      size += kept;
    }
    while (size > BUDGET) {
      int largest = sizes.indexOf(Collections.max(sizes));
      parts.add(children.get(largest));
      size -= sizes.set(largest, 1) - 1;
    }
    return size;
  }
}
