package dev.sheaf.sql.internal.scan;

import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.scan.BlockFacts;
import java.util.List;

/** A part of a filter, which is tested on many rows at once. Immutable. */
interface Condition {
  /** Sets {@code outcomes[row]} for the first {@code count} of the rows. */
  void test(Vectors frame, int[] rows, int count, byte[] outcomes);

  /** The {@link Outcomes} that any record of a block may have. */
  byte within(BlockFacts block);

  /** AND or OR. A term sees only the rows that those before it have left open. */
  record Junction(List<Condition> terms, boolean all) implements Condition {
    @Override
    public void test(Vectors frame, int[] rows, int count, byte[] outcomes) {
      byte[] table = all ? Outcomes.AND : Outcomes.OR;
      int goesOn = (all ? Outcomes.TRUE : Outcomes.FALSE) | Outcomes.NULL;
      Vectors.Scratch scratch = frame.borrow();
      int[] open = scratch.rows();
      terms.get(0).test(frame, rows, count, outcomes);
      int left = keep(rows, count, outcomes, goesOn, open);
      for (int term = 1; term < terms.size() && left > 0; term++) {
        terms.get(term).test(frame, open, left, scratch.outcomes());
        left = combine(open, left, outcomes, scratch.outcomes(), table, goesOn);
      }
      frame.giveBack(scratch);
    }

    /** Lists those of some ascending rows that may have a wanted outcome, and counts them. */
    static int keep(int[] rows, int count, byte[] outcomes, int wanted, int[] kept) {
      int size = 0;
      int i = 0;
      if (count > 0 && rows[count - 1] == count - 1) { // Every row: eight are ruled out at once.
        long anyWanted = wanted * 0x0101_0101_0101_0101L;
        for (; i <= count - Long.BYTES; i += Long.BYTES) {
          if ((LittleEndian.getLong(outcomes, i) & anyWanted) != 0) {
            for (int row = i; row < i + Long.BYTES; row++) {
              kept[size] = row;
              size += Outcomes.oneIfAny(outcomes[row], wanted);
            }
          }
        }
      }
      for (; i < count; i++) {
        int row = rows[i];
        kept[size] = row;
        size += Outcomes.oneIfAny(outcomes[row], wanted);
      }
      return size;
    }

    private static int combine(
        int[] open, int count, byte[] outcomes, byte[] term, byte[] table, int goesOn) {
      int size = 0;
      for (int i = 0; i < count; i++) {
        int row = open[i];
        byte both = table[(outcomes[row] << 4 | term[row]) & 0xFF];
        outcomes[row] = both;
        open[size] = row;
        size += Outcomes.oneIfAny(both, goesOn);
      }
      return size;
    }

    @Override
    public byte within(BlockFacts block) {
      byte outcomes = Outcomes.of(all);
      for (Condition term : terms) {
        outcomes = (all ? Outcomes.AND : Outcomes.OR)[outcomes << 4 | term.within(block)];
      }
      return outcomes;
    }
  }

  /** NOT. */
  record Negation(Condition inner) implements Condition {
    @Override
    public void test(Vectors frame, int[] rows, int count, byte[] outcomes) {
      inner.test(frame, rows, count, outcomes);
      for (int i = 0; i < count; i++) {
        outcomes[rows[i]] = Outcomes.not(outcomes[rows[i]]);
      }
    }

    @Override
    public byte within(BlockFacts block) {
      return Outcomes.not(inner.within(block));
    }
  }

  /** A constant, or a test that only the built record can decide. */
  record Fixed(byte outcomes) implements Condition {
    @Override
    public void test(Vectors frame, int[] rows, int count, byte[] out) {
      for (int i = 0; i < count; i++) {
        out[rows[i]] = outcomes;
      }
    }

    @Override
    public byte within(BlockFacts block) {
      return outcomes;
    }
  }
}
