package dev.sheaf.internal.cycle;

/**
 * Finds out how deep hooks may nest on this thread. A fixed limit would either overflow small
 * stacks or fall short of what Java serialization reads on large ones.
 */
public final class StackGuard {
  public static final int UNCHECKED_LEVELS = 16;
  private static final int LEVELS_PER_CHECK = 4;

  /**
   * The stack that a check asks for: about 100 KB, less once compiled. The next few levels and the
   * innermost hook's own work must fit in it.
   */
  private static final int SPARE_FRAMES = 1000;

  private int proven = UNCHECKED_LEVELS;

  /** Whether the hooks that are running now leave no room past the proven levels. */
  private boolean full;

  private boolean exhausted;

  /** Whether one more hook may start inside this many. */
  public boolean allows(int nesting) {
    if (proven > Math.max(UNCHECKED_LEVELS, nesting + LEVELS_PER_CHECK)) {
      // The hooks for which the stack was checked have returned, and the next ones may take more
      // stack each.
      proven = Math.max(UNCHECKED_LEVELS, nesting + LEVELS_PER_CHECK);
      full = false;
    }
    if (nesting >= proven && !full) {
      try {
        var unused = descend(SPARE_FRAMES, 1, 2, 3, 4, 5, 6, 7, 8);
        proven = nesting + LEVELS_PER_CHECK;
      } catch (StackOverflowError e) {
        full = true;
        exhausted = true;
      }
    }
    return nesting < proven;
  }

  boolean isExhausted() {
    return exhausted;
  }

  /**
   * Recurses to test the stack. The arguments outlive the call, so that a compiled frame is large
   * too.
   */
  private static long descend(
      int frames, long a, long b, long c, long d, long e, long f, long g, long h) {
    return frames == 0
        ? 1
        : (((descend(frames - 1, b, c, d, e, f, g, h, a + b) * a + b) * c + d) * e + f) * g + h;
  }
}
