package dev.sheaf.internal.explain;

import dev.sheaf.internal.graph.FieldPaths;
import dev.sheaf.internal.reflect.JdkClasses;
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

  static String of(ObjectPath way) {
    ObjectNode node = way.node;
    if (node.unbuildable != null) {
      return "Give "
          + FieldPaths.shortName(node.unbuildable)
          + " a public no-argument constructor.";
    }
    if (node.type.isHidden()) {
      return "Make the lambda serializable: give it an interface that extends Serializable.";
    }
    if (way.isOuterReference()) {
      List<String> fixes = new ArrayList<>(dropOuter(node));
      if (canBeMadeSerializable(node)) {
        fixes.add("Make " + node.name + " Serializable, which sends all of it with the function.");
      }
      return String.join("\n", fixes);
    }
    List<String> fixes = new ArrayList<>();
    if (canBeMadeSerializable(node)) {
      fixes.add("Make " + node.name + " Serializable.");
      fixes.add(createInside(node));
    } else if (!Serializable.class.isAssignableFrom(node.type)) {
      fixes.add(
          node.type.getName().matches("org\\.apache\\.spark\\..*Context")
              ? "Keep the " + node.name + " out of the function: it works only on the driver."
              : createInside(node));
    } else {
      fixes.add("Repair the serialization hook of " + node.name + ".");
    }
    boolean fieldFound = false;
    for (ObjectPath at = way; at.before != null; at = at.before) {
      if (at.isOuterReference()) {
        fixes.addAll(dropOuter(at.node));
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
    return String.join("\n", fixes);
  }

  private static String createInside(ObjectNode node) {
    return "Create the " + node.name + " inside the function, once per partition if it is costly.";
  }

  private static List<String> dropOuter(ObjectNode outer) {
    return List.of(
        "Copy each field of "
            + outer.name
            + " that the function uses to a local variable, and use that.",
        "Move the function, and the methods that it calls, to a static method or a Scala object.");
  }

  private static boolean canBeMadeSerializable(ObjectNode node) {
    return isUsers(node)
        && !JdkClasses.isTiedToProcess(node.type)
        && !Serializable.class.isAssignableFrom(node.type);
  }

  private static boolean isUsersField(ObjectPath way, ObjectNode holder) {
    return way.step.startsWith(".") && !way.step.startsWith(".val$") && isUsers(holder);
  }

  private static boolean isUsers(ObjectNode node) {
    return !node.type.isHidden() && !NOT_THE_USERS.matcher(node.type.getName()).matches();
  }
}
