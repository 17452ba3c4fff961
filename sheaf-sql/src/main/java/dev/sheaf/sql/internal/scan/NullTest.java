package dev.sheaf.sql.internal.scan;

import dev.sheaf.internal.scan.BlockFacts;
import dev.sheaf.internal.scan.Vector;

/**
 * IS NULL of a leaf, which needs none of its values built.
 *
 * @param number the leaf's among the filter's, or -1 for an object or container
 * @param possible what the test may give when nothing is known of the leaf
 */
record NullTest(Leaf leaf, int number, byte possible) implements Condition {
  @Override
  public void test(Vectors frame, int[] rows, int count, byte[] outcomes) {
    Vector vector = number < 0 ? frame.frame().presence(leaf.path()) : frame.get(number);
    for (int i = 0; i < count; i++) {
      outcomes[rows[i]] = Outcomes.of(vector.isNull(rows[i]));
    }
    Atom.admitUnknown(vector, rows, count, outcomes);
  }

  @Override
  public byte within(BlockFacts block) {
    Range range = Range.of(leaf, block);
    if (range == null) {
      return possible;
    }
    return (byte) ((range.hasNulls() ? Outcomes.TRUE : 0) | (range.isEmpty() ? 0 : Outcomes.FALSE));
  }
}
