package dev.sheaf.internal.explain;

import dev.sheaf.internal.graph.Paths;
import dev.sheaf.internal.object.JavaView;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Picks the advice that fits a path to a rejected object. */
final class Fixes {
  /** Classes that the user cannot edit. */
  private static final Pattern NOT_THE_USERS =
      Pattern.compile("(java|javax|jdk|sun|scala|org\\.apache|org\\.slf4j|com\\.google)\\..*");

  private Fixes() {}

  static String of(Way way) {
    Node node = way.node;
    if (node.unbuildable != null) {
      return "Give " + Paths.shortName(node.unbuildable) + " a public no-argument constructor.";
    }
    if (node.type.isHidden()) {
      return "Make the lambda serializable: give it an interface that extends Serializable.";
    }
    if (way.isOuterReference()) {
      return dropOuter(node)
          + (canBeMadeSerializable(node) ? " Or make " + node.name + " Serializable." : "");
    }
    List<String> fixes = new ArrayList<>();
    if (canBeMadeSerializable(node)) {
      fixes.add("Make " + node.name + " Serializable.");
    } else if (!Serializable.class.isAssignableFrom(node.type)) {
      fixes.add(
          node.type.getName().endsWith("SparkContext")
              ? "Keep the " + node.name + " out of the function: it works only on the driver."
              : "Create the "
                  + node.name
                  + " inside the function, once per partition if it is costly.");
    } else {
      fixes.add("Repair the serialization hook of " + node.name + ".");
    }
    boolean fieldFound = false;
    for (Way at = way; at.before != null; at = at.before) {
      if (at.isOuterReference()) {
        fixes.add(dropOuter(at.node));
        break;
      }
      if (!fieldFound && isUsersField(at, at.before.node)) {
        fieldFound = true;
        fixes.add(
            "Mark the field "
                + at.before.node.name
                + at.step
                + " transient, if it can be rebuilt or is not needed.");
      }
    }
    for (int i = 1; i < fixes.size(); i++) {
      fixes.set(
          i, "Or " + Character.toLowerCase(fixes.get(i).charAt(0)) + fixes.get(i).substring(1));
    }
    return String.join(" ", fixes);
  }

  private static String dropOuter(Node outer) {
    return "Copy each field of "
        + outer.name
        + " that the function uses to a local variable, or move the function to a static method or"
        + " a Scala object.";
  }

  private static boolean canBeMadeSerializable(Node node) {
    return isUsers(node)
        && !JavaView.isLive(node.type)
        && !Serializable.class.isAssignableFrom(node.type);
  }

  private static boolean isUsersField(Way way, Node holder) {
    return way.step.startsWith(".") && !way.step.startsWith(".val$") && isUsers(holder);
  }

  private static boolean isUsers(Node node) {
    return !node.type.isHidden() && !NOT_THE_USERS.matcher(node.type.getName()).matches();
  }
}
