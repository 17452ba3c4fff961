package dev.sheaf.internal.object;

import dev.sheaf.SheafException;
import dev.sheaf.internal.graph.BuildSite;
import dev.sheaf.internal.graph.Draft;
import dev.sheaf.internal.graph.Site;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Matches the fields that were stored with those that the class has now, by name. */
final class Binding {
  final List<Layer> layers = new ArrayList<>();

  /** One stored layer, and where each of its fields goes. */
  static final class Layer {
    final Plan.Layer stored;
    private final Class<?> type;
    private final Layout.@Nullable Layer local;

    /** By stored position; null where the class no longer has the field. */
    final @Nullable Member[] targets;

    private Layer(Plan.Layer stored, Layout layout) {
      this.stored = stored;
      type = layout.type;
      local =
          layout.layers.stream()
              .filter(each -> each.owner().getName().equals(stored.owner()))
              .findAny()
              .orElse(null);
      Map<String, Member> byName = new HashMap<>();
      localMembers().forEach(member -> byName.put(member.plan.name(), member));
      targets =
          stored.fields().stream().map(field -> byName.get(field.name())).toArray(Member[]::new);
    }

    int size() {
      return targets.length;
    }

    Layout.@Nullable Layer local() {
      return local;
    }

    /** Whether a stored field is of use. A hook may ask by name for one that the class has lost. */
    boolean wants(int index) {
      return targets[index] != null || (local != null && local.readObject() != null);
    }

    List<Member> localMembers() {
      return local == null ? List.of() : local.members();
    }

    int indexOf(String name) {
      for (int i = 0; i < targets.length; i++) {
        if (stored.fields().get(i).name().equals(name)) {
          return i;
        }
      }
      return -1;
    }

    /** Sets the fields from the values at {@code start}, but for those that are drafts. */
    void assign(Object object, @Nullable Object[] values, int start, Site site) {
      for (int i = 0; i < targets.length; i++) {
        Member target = targets[i];
        if (target != null && target.isReal() && !(values[start + i] instanceof Draft)) {
          target.set(object, convert(i, values[start + i], site));
        }
      }
    }

    /**
     * Sets the fields from a hook that wrote them one by one, where Java's default would have them:
     * as objects, in the order of their names. Returns false if the parts cannot be that.
     */
    boolean assignLoose(Object object, @Nullable Object[] parts, int start, Site site) {
      List<Plan.Field> fields = stored.fields();
      List<String> names = fields.stream().map(Plan.Field::name).sorted().toList();
      for (int i = 0; i < fields.size(); i++) {
        if (fields.get(i).kind().javaType().isPrimitive() || !Script.isObject(parts[start + i])) {
          return false;
        }
      }
      assign(
          object,
          fields.stream().map(field -> parts[start + names.indexOf(field.name())]).toArray(),
          0,
          site);
      return true;
    }

    /** A stored value as its field's present type holds it. */
    @Nullable Object convert(int index, @Nullable Object value, Site site) {
      Member target = targets[index];
      Plan.Field field = stored.fields().get(index);
      if (target == null || field.equals(target.plan)) {
        return value;
      }
      Object converted = Conversions.convert(value, field.type(), target);
      if (converted == Conversions.IMPOSSIBLE) {
        throw misfit(field, target, value, site);
      }
      if ((value instanceof Collection || value instanceof Map || value instanceof Object[])
          && site instanceof BuildSite building) {
        // Inside a cycle the container may get its elements only later.
        building.afterRecord(
            () -> {
              if (Conversions.convert(value, field.type(), target) == Conversions.IMPOSSIBLE) {
                throw misfit(field, target, value, site);
              }
            },
            Integer.MAX_VALUE);
      }
      return converted;
    }

    private SheafException misfit(
        Plan.Field field, Member target, @Nullable Object value, Site site) {
      String held = value == null ? "null" : "this " + value.getClass().getTypeName();
      return site.failure(type, change(field, target) + ", which cannot hold " + held, null);
    }
  }

  Binding(List<Plan.Layer> stored, Layout layout) {
    stored.forEach(layer -> layers.add(new Layer(layer, layout)));
    matchMovedFields(layout);
    for (Layer layer : layers) {
      for (int i = 0; i < layer.size(); i++) {
        Plan.Field field = layer.stored.fields().get(i);
        Member target = layer.targets[i];
        if (target != null
            && field.kind() != Kind.REFERENCE
            && !Conversions.alwaysFits(field.kind().javaType(), target.type)) {
          throw refusal(layout, "it " + change(field, target));
        }
      }
    }
  }

  /** Pairs what is left over on both sides, where the name alone says which goes with which. */
  private void matchMovedFields(Layout layout) {
    Map<String, List<Member>> unmatched = new HashMap<>();
    for (Member member : layout.members) {
      unmatched.computeIfAbsent(member.plan.name(), name -> new ArrayList<>()).add(member);
    }
    for (Layer layer : layers) {
      for (Member target : layer.targets) {
        if (target != null) {
          Objects.requireNonNull(unmatched.get(target.plan.name())).remove(target);
        }
      }
    }
    List<Member> moved = new ArrayList<>();
    for (Layer layer : layers) {
      for (int i = 0; i < layer.size(); i++) {
        String name = layer.stored.fields().get(i).name();
        List<Member> candidates = unmatched.getOrDefault(name, List.of());
        if (layer.targets[i] == null && !candidates.isEmpty()) {
          if (candidates.size() > 1 || moved.contains(candidates.get(0))) {
            throw refusal(layout, "its field " + name + " has moved, and several have that name");
          }
          layer.targets[i] = candidates.get(0);
          moved.add(candidates.get(0));
        }
      }
    }
  }

  private static String change(Plan.Field field, Member target) {
    return "was stored with the field "
        + field.name()
        + " as "
        + field.type()
        + ", and now declares it as "
        + target.plan.type();
  }

  private static SheafException refusal(Layout layout, String reason) {
    return new SheafException("Cannot read " + layout.type.getName() + ": " + reason, null);
  }
}
