package dev.sheaf.internal.explain;

import dev.sheaf.internal.graph.FieldPaths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One path from the root to an object. */
final class ObjectPath {
  final @Nullable ObjectPath before;
  final String step;
  final ObjectNode node;
  final int length;

  /** The bytes of all the objects that were first reached through here. */
  long weight;

  /** Of the paths that extend this one, the one with most bytes. */
  @Nullable ObjectPath heaviest;

  ObjectPath(@Nullable ObjectPath before, String step, ObjectNode node) {
    this.before = before;
    this.step = step;
    this.node = node;
    length = before == null ? 0 : before.length + 1;
  }

  boolean passes(ObjectNode other) {
    for (ObjectPath at = this; at != null; at = at.before) {
      if (at.node == other) {
        return true;
      }
    }
    return false;
  }

  /** Whether the last step leads from a function or inner object to the object around it. */
  boolean isOuterReference() {
    return step.equals(CapturedNames.THIS) || step.startsWith(".this$") || step.endsWith("$outer");
  }

  String path() {
    List<String> steps = new ArrayList<>();
    ObjectPath at = this;
    for (; at.before != null; at = at.before) {
      steps.add(at.step);
    }
    Collections.reverse(steps);
    return FieldPaths.join(at.node.name, steps);
  }
}
