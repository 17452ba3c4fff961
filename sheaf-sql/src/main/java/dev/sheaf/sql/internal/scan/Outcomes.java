package dev.sheaf.sql.internal.scan;

/**
 * What a condition may give for a row or a block, as a set of bits. Where columns or statistics
 * cannot tell, several are set, and only a record that may pass or fail has to be built.
 */
final class Outcomes {
  static final byte TRUE = 1;
  static final byte FALSE = 2;
  static final byte NULL = 4;
  static final byte ERROR = 8;
  static final byte ANY_VALUE = TRUE | FALSE | NULL;
  static final byte ANY = ANY_VALUE | ERROR;

  /** By {@code left << 4 | right}. */
  static final byte[] AND = new byte[256];

  static final byte[] OR = new byte[256];

  static {
    for (int left = 0; left <= ANY; left++) {
      for (int right = 0; right <= ANY; right++) {
        AND[left << 4 | right] = and(left, right);
        OR[left << 4 | right] = not(and(not(left), not(right)));
      }
    }
  }

  private Outcomes() {}

  /**
   * The outcomes of AND. The right side, and any error in it, counts only after TRUE or NULL on the
   * left.
   */
  private static byte and(int left, int right) {
    int afterNull = (right & (FALSE | ERROR)) | ((right & (TRUE | NULL)) != 0 ? NULL : 0);
    return (byte)
        ((left & (FALSE | ERROR))
            | ((left & TRUE) != 0 ? right : 0)
            | ((left & NULL) != 0 ? afterNull : 0));
  }

  static byte not(int outcomes) {
    return (byte) ((outcomes & (NULL | ERROR)) | (outcomes & TRUE) << 1 | (outcomes & FALSE) >> 1);
  }

  /** One if any of the wanted outcomes is possible, else zero, with no branch. */
  static int oneIfAny(int outcomes, int wanted) {
    return -(outcomes & wanted) >>> 31;
  }

  static byte of(boolean truth) {
    return truth ? TRUE : FALSE;
  }
}
