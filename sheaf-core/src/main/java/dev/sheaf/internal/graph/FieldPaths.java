package dev.sheaf.internal.graph;

import java.util.List;

/** The one form in which messages name a value: {@code Order.items[].payload}. */
public final class FieldPaths {
  private static final int MAX_STEPS = 40;

  private FieldPaths() {}

  /** A class's name without its package or the classes around it. */
  public static String shortName(Class<?> type) {
    return shortName(type.getTypeName());
  }

  /** The same for a name as in source. */
  public static String shortName(String name) {
    int dollar = name.lastIndexOf('$');
    boolean nested = dollar + 1 < name.length() && Character.isUpperCase(name.charAt(dollar + 1));
    return name.substring(Math.max(name.lastIndexOf('.'), nested ? dollar : -1) + 1);
  }

  /** Joins the steps from a root, leaving out the middle of a very long way. */
  public static String join(String root, List<String> steps) {
    int count = steps.size();
    if (count <= MAX_STEPS) {
      return root + String.join("", steps);
    }
    return root
        + String.join("", steps.subList(0, MAX_STEPS / 4))
        + ("(" + (count - MAX_STEPS / 2) + " more steps)")
        + String.join("", steps.subList(count - MAX_STEPS / 4, count));
  }
}
