package dev.sheaf.sql.internal.scan;

import dev.sheaf.internal.encoding.Text;
import dev.sheaf.internal.frame.LazyStrings;
import dev.sheaf.internal.scan.BlockFacts;
import dev.sheaf.internal.scan.TextVector;
import dev.sheaf.internal.scan.Vector;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Relation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A condition that generated code tests row by row, or once for each entry of a dictionary. */
final class Atom implements Condition {
  private final Node tree;
  private final Map<Column, Leaf> sources;
  private final byte possible;
  private final int[] leaves;
  private final Kernel kernel;
  private final @Nullable Match match;

  /** A comparison with Latin-1 text, which a column's bytes can answer with no string built. */
  private record Match(LazyStrings.Pattern pattern, byte ifSame) {}

  /**
   * Takes a tree with a column in the place of each leaf.
   *
   * @param leaves the number of the leaf for each of the kernel's columns
   * @param possible what the condition may give when nothing is known of its leaves
   */
  Atom(Node tree, Map<Column, Leaf> sources, int[] leaves, Kernel kernel, byte possible) {
    this.tree = tree;
    this.sources = sources;
    this.leaves = leaves;
    this.kernel = kernel;
    this.possible = possible;
    match = matchOf(tree);
  }

  private static @Nullable Match matchOf(Node tree) {
    List<Node> sides = tree.children();
    if (sides.size() != 2
        || !(sides.get(0) instanceof Column)
        || !(sides.get(1) instanceof Literal literal && literal.value() instanceof String text)
        || !Text.isNarrow(text)) {
      return null;
    }
    if (tree instanceof Compare compare && compare.relation().isEquality()) {
      boolean equal = compare.relation() == Relation.EQUAL;
      return new Match(new LazyStrings.Pattern(text, true), Outcomes.of(equal));
    }
    return Range.isPrefixTest(tree)
        ? new Match(new LazyStrings.Pattern(text, false), Outcomes.TRUE)
        : null;
  }

  @Override
  public void test(Vectors frame, int[] rows, int count, byte[] outcomes) {
    @Nullable Object[] columns = new Object[2 * leaves.length];
    for (int i = 0; i < leaves.length; i++) {
      Vector vector = frame.get(leaves[i]);
      columns[2 * i] = Leaf.valuesOf(vector);
      columns[2 * i + 1] = vector.states();
    }
    TextVector texts = leaves.length == 1 && columns[0] instanceof TextVector one ? one : null;
    LazyStrings plain = texts == null ? null : texts.plain();
    if (texts != null && texts.repeats()) {
      testEntries(texts, columns, rows, count, outcomes);
    } else if (texts != null && plain != null && match != null) {
      testBytes(texts, plain, match, rows, count, outcomes);
    } else {
      testRows(columns, rows, count, outcomes);
    }
    for (int leaf : leaves) {
      admitUnknown(frame.get(leaf), rows, count, outcomes);
    }
  }

  /**
   * Tests rows with the generated loop. If that throws, the built records are tested instead, so
   * that the error comes in its turn and only if it is reached.
   */
  private void testRows(@Nullable Object[] columns, int[] rows, int count, byte[] outcomes) {
    try {
      kernel.test(rows, count, outcomes, columns);
    } catch (ExpressionException | OutOfMemoryError e) {
      for (int i = 0; i < count; i++) {
        outcomes[rows[i]] = Outcomes.ANY;
      }
    }
  }

  /** Tests the first row that has each entry, so an entry that no row reaches is never tested. */
  private void testEntries(
      TextVector texts, @Nullable Object[] columns, int[] rows, int count, byte[] outcomes) {
    long[] codes = texts.codes();
    byte[] states = texts.states();
    byte[] known = new byte[texts.codeCount() + 1];
    int[] one = new int[1];
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int entry = states != null && states[row] != Vector.PRESENT ? 0 : (int) codes[row] + 1;
      byte outcome = known[entry];
      if (outcome == 0) {
        one[0] = row;
        testRows(columns, one, 1, outcomes);
        outcome = outcomes[row];
        known[entry] = outcome;
      }
      outcomes[row] = outcome;
    }
  }

  private static void testBytes(
      TextVector texts, LazyStrings plain, Match match, int[] rows, int count, byte[] outcomes) {
    long[] codes = texts.codes();
    byte[] states = texts.states();
    byte otherwise = Outcomes.not(match.ifSame);
    plain.expect(count);
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      outcomes[row] =
          (states != null && states[row] != Vector.PRESENT) || plain.isNull((int) codes[row])
              ? Outcomes.NULL
              : plain.matches((int) codes[row], match.pattern) ? match.ifSame : otherwise;
    }
  }

  static void admitUnknown(Vector vector, int[] rows, int count, byte[] outcomes) {
    byte[] states = vector.states();
    for (int i = 0; states != null && vector.hasUnknown() && i < count; i++) {
      if (states[rows[i]] == Vector.UNKNOWN) {
        outcomes[rows[i]] = Outcomes.ANY;
      }
    }
  }

  @Override
  public byte within(BlockFacts block) {
    return Range.outcomes(
        tree, column -> Range.of(Objects.requireNonNull(sources.get(column)), block), possible);
  }
}
