package dev.sheaf.internal.identity;

/**
 * Decides, while one record is written as a tree, whether an object that it has met before is
 * written again. Such a record has the same bytes whichever of its equal parts are shared.
 */
public final class TreeExpansion {
  /** Sharing that doubles at each level would make a tree of any size. */
  private static final int MAX_REPEATS = 4096;

  private static final ClassValue<Boolean> IS_VALUE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.isArray()
                || type.getMethod("equals", Object.class).getDeclaringClass() != Object.class;
          } catch (NoSuchMethodException e) {
            throw new LinkageError("Every class has equals", e);
          }
        }
      };

  private static final class NotATree extends RuntimeException {
    NotATree() {
      super(null, null, false, false);
    }
  }

  private int repeats;
  private boolean failed;

  /**
   * Throws unless a copy can stand in for the object. A cycle soon gets too deep, and an object
   * without its own {@code equals} may be looked up by its identity.
   */
  public void repeat(Object value, boolean tooDeep) {
    if (tooDeep || ++repeats > MAX_REPEATS || !IS_VALUE.get(value.getClass())) {
      failed = true;
      throw new NotATree();
    }
  }

  /** A hook may have caught what {@link #repeat} threw. */
  public boolean hasFailed() {
    return failed;
  }
}
