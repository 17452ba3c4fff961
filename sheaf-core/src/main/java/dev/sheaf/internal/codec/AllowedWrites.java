package dev.sheaf.internal.codec;

import java.lang.reflect.Method;
import java.util.AbstractList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Finds out, without changing it, which writes a view of a collection allows. */
final class AllowedWrites {
  // These numbers are part of the format.
  static final int NONE = 0;
  static final int ONLY_SET = 1;
  static final int ALL = 2;

  private static final Set<String> RESIZING = Set.of("add", "remove", "removeRange");

  private AllowedWrites() {}

  static boolean isReadOnly(Class<?> type) {
    return type.getName().contains("Immutable") || type.getName().contains("Unmodifiable");
  }

  /**
   * The writes that a list allows. If that is unknown the answer is {@link #ALL}, which cannot
   * break a working program.
   */
  static int ofList(List<?> list) {
    String name = list.getClass().getName();
    if (isReadOnly(list.getClass())) {
      return NONE;
    }
    boolean reversed = name.startsWith("java.util.ReverseOrderListView");
    if (reversed && refuses(() -> list.set(-1, null))) {
      return NONE;
    }
    if (reversed || name.startsWith("java.util.AbstractList$")) { // Any list's may be of these.
      return JdkInternals.openPart(list) instanceof List<?> whole ? ofList(whole) : ALL;
    }
    return list instanceof AbstractList ? byOverrides(list.getClass()) : ALL;
  }

  private static int byOverrides(Class<?> type) {
    int writes = NONE;
    for (Class<?> at = type; at != AbstractList.class; at = at.getSuperclass()) {
      for (Method method : at.getDeclaredMethods()) {
        if (RESIZING.contains(method.getName())) {
          return ALL;
        }
        writes = method.getName().equals("set") ? ONLY_SET : writes;
      }
    }
    return writes;
  }

  /** For a map's keys or values. The views of {@code AbstractMap} are of one class for any map. */
  static int ofMapView(Collection<?> view) {
    Class<?> type = view.getClass();
    String name = type.getName();
    // Before next(), an iterator that supports remove() throws IllegalStateException.
    return isReadOnly(type)
            || (name.startsWith("java.util.AbstractMap$") && refuses(view.iterator()::remove))
        ? NONE
        : ALL;
  }

  private static boolean refuses(Runnable impossibleWrite) {
    try {
      impossibleWrite.run();
      return false;
    } catch (RuntimeException e) {
      return e instanceof UnsupportedOperationException;
    }
  }
}
