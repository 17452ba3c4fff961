package dev.sheaf.internal.scan;

import dev.sheaf.SheafException;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.plan.Plan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides for which paths of a file the stored values equal those of the built records. A hook, or
 * a change to a class, can make them differ, and the statistics then prove nothing.
 */
public final class FileFacts {
  private final Outline outline;
  private final Class<?> type;
  private final Function<Outline.Node, Codec> codecs;
  private final Map<Question, Boolean> kept = new HashMap<>();

  private record Question(List<String> path, @Nullable Class<?> only) {}

  public FileFacts(Outline outline, Class<?> type, Function<Outline.Node, Codec> codecs) {
    this.outline = outline;
    this.type = type;
    this.codecs = codecs;
  }

  boolean keeps(List<String> path, @Nullable Class<?> only) {
    return kept.computeIfAbsent(
        new Question(path, only),
        unused -> {
          try {
            return outline.roots().stream()
                    .allMatch(root -> type.isAssignableFrom(codecs.apply(root).type()))
                && keeps(outline.roots(), path, only);
          } catch (SheafException | MalformedException e) {
            return false; // Reading the block reports it, if the class matters.
          }
        });
  }

  private boolean keeps(Set<Outline.Node> types, List<String> path, @Nullable Class<?> only) {
    if (path.isEmpty()) {
      // An enum that is read without its class has the type Object, and counts as its name.
      return only == null
          || types.stream()
              .map(node -> codecs.apply(node).type())
              .allMatch(held -> held == only || held == Object.class);
    }
    String name = path.get(0);
    Set<Outline.Node> held = new HashSet<>();
    for (Outline.Node node : types) {
      Plan plan = node.plan();
      Plan.Field field = plan == null || plan.isSome() ? null : plan.field(name);
      if (field == null || !field.name().equals(name)) {
        return false;
      }
      Codec codec = codecs.apply(node);
      if (!codec.keepsField(name) || RecordConstructor.mayChange(codec.type(), name)) {
        return false;
      }
      if (field.kind() != Kind.REFERENCE && only != null && field.kind().box() != only) {
        return false; // Such a field has no types in the outline, but may now be an Object.
      }
      held.addAll(node.at("." + name));
    }
    return keeps(held, path.subList(1, path.size()), only);
  }
}
