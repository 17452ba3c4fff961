package dev.sheaf.sql.internal.scan;

import dev.sheaf.internal.bytecode.GeneratedClass;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Trees;
import dev.sheaf.sql.internal.type.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;

/** A filter, split at AND, OR and NOT into conditions that each test a few columns. Immutable. */
public final class ColumnFilter {
  /** Each atom is a class to load and compile, so past this many the rest of a junction is one. */
  private static final int MAX_ATOMS = 48;

  private final Map<Leaf, Integer> leaves = new LinkedHashMap<>();
  private final List<Loop> loops = new ArrayList<>();
  private final Condition condition;

  /** A condition as the typed tree has it, and the class file of the loop that tests it. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Loop(Node condition, byte[] classFile) {}

  /** Takes an optimised tree of type BOOLEAN. */
  public ColumnFilter(Node filter) {
    condition = split(filter);
  }

  /** A filter for one stream, which gives the records that columns cannot decide to a test. */
  public ScanFilter newScanFilter(Predicate<@Nullable Object> test) {
    return new ColumnSelector(condition, new Vectors(List.copyOf(leaves.keySet())), test);
  }

  public List<Loop> loops() {
    return List.copyOf(loops);
  }

  private Condition split(Node node) {
    if (node instanceof Node.Literal literal) {
      return new Condition.Fixed(
          literal.value() instanceof Boolean truth ? Outcomes.of(truth) : Outcomes.NULL);
    } else if (node instanceof Node.Not not) {
      return new Condition.Negation(split(not.value()));
    } else if (node instanceof Node.And || node instanceof Node.Or) {
      return junction(node);
    }
    Leaf tested = node instanceof Node.IsNull test ? Leaf.of(test.value()) : null;
    if (tested != null) {
      return new NullTest(tested, tested.type().isAtomic() ? number(tested) : -1, possible(node));
    }
    return atom(node);
  }

  private Condition junction(Node node) {
    List<Node> nodes = node.children();
    List<Condition> terms = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      if (loops.size() >= MAX_ATOMS && i < nodes.size() - 1) {
        terms.add(atom(node.with(nodes.subList(i, nodes.size()))));
        break;
      }
      terms.add(split(nodes.get(i)));
    }
    return new Condition.Junction(terms, node instanceof Node.And);
  }

  private static byte possible(Node node) {
    return node.mayFail() ? Outcomes.ANY : Outcomes.ANY_VALUE;
  }

  private int number(Leaf leaf) {
    return leaves.computeIfAbsent(leaf, unused -> leaves.size());
  }

  private Condition atom(Node node) {
    Map<Leaf, Column> found = new LinkedHashMap<>();
    Node tree = withColumns(node, found);
    List<Column> columns = List.copyOf(found.values());
    byte possible = possible(node);
    if (columns.size() > Kernel.MAX_COLUMNS || !columns.containsAll(Trees.columns(tree))) {
      return new Condition.Fixed(possible);
    }
    GeneratedClass kernel = Kernel.generate(tree, columns);
    try {
      loops.add(new Loop(node, kernel.bytes()));
    } catch (ClassTooLargeException e) { // An interpreted filter may have any number of constants.
      return new Condition.Fixed(possible);
    }
    int[] numbers = found.keySet().stream().mapToInt(this::number).toArray();
    Map<Column, Leaf> sources = new HashMap<>();
    found.forEach((leaf, column) -> sources.put(column, leaf));
    return new Atom(tree, sources, numbers, (Kernel) kernel.instantiate(), possible);
  }

  /** Puts a column of its own in the place of each leaf that a frame's columns can give. */
  private static Node withColumns(Node node, Map<Leaf, Column> found) {
    Leaf leaf = Leaf.of(node);
    if (leaf != null && leaf.isReadable()) {
      // No field has such a name.
      return found.computeIfAbsent(
          leaf, key -> new Column(List.of("", "" + found.size()), Slot.of(key.type(), true)));
    }
    List<Node> children = new ArrayList<>();
    for (Node child : node.children()) {
      children.add(withColumns(child, found));
    }
    return children.isEmpty() ? node : node.with(children);
  }
}
