package dev.sheaf.internal.object;

import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.cycle.PartSupplier;
import dev.sheaf.internal.graph.BuildSite;
import dev.sheaf.internal.graph.Site;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.JdkClasses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches the fields that were stored with those that the class has now, by name. */
final class FieldBinding {
  final List<Layer> layers = new ArrayList<>();
  final AddedFields added;

  /** One stored layer, and where each of its fields goes. */
  static final class Layer {
    final Plan.Layer stored;
    final Convention convention;
    private final Class<?> type;
    private final ClassInfo.@Nullable Layer local;

    /** By stored position; null where the class no longer has the field. */
    final @Nullable StoredField[] targets;

    /** By stored position: whether the target is declared as the field was. */
    private final boolean[] unchanged;

    /** The stored positions in the order of their names, which is Java's. */
    private final int[] order;

    private Layer(Plan.Layer stored, ClassInfo layout) {
      this.stored = stored;
      type = layout.type;
      convention = layout.convention;
      local =
          layout.layers.stream()
              .filter(each -> each.owner().getName().equals(stored.owner()))
              .findAny()
              .orElse(null);
      Map<String, StoredField> byName = new HashMap<>();
      localMembers().forEach(member -> byName.put(member.plan.name(), member));
      // If the fields have changed, a lazy value may have another's flag, so all are computed anew.
      if (!names(stored.fields().stream())
          .equals(names(localMembers().stream().map(each -> each.plan)))) {
        byName.keySet().removeIf(Plan::isLazyFlags);
      }
      targets =
          stored.fields().stream()
              .map(field -> byName.get(field.name()))
              .toArray(StoredField[]::new);
      unchanged = new boolean[targets.length];
      order =
          IntStream.range(0, targets.length)
              .boxed()
              .sorted(Comparator.comparing(index -> stored.fields().get(index).name()))
              .mapToInt(index -> index)
              .toArray();
    }

    private static List<String> names(Stream<Plan.Field> fields) {
      return fields.map(Plan.Field::name).toList();
    }

    int size() {
      return targets.length;
    }

    ClassInfo.@Nullable Layer local() {
      return local;
    }

    /** Whether a stored field is of use. A hook may ask by name for one that the class has lost. */
    boolean wants(int index) {
      return targets[index] != null || (local != null && local.readObject() != null);
    }

    List<StoredField> localMembers() {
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
        set(object, i, values[start + i], site);
      }
    }

    /** Empties the fields, and returns what they held. */
    @Nullable Object[] clear(Object object) {
      @Nullable Object[] held = new Object[targets.length];
      for (int i = 0; i < targets.length; i++) {
        StoredField target = targets[i];
        if (target != null && target.isReal()) {
          held[i] = target.get(object);
          target.set(object, target.zero());
        }
      }
      return held;
    }

    /** Sets the fields that are still empty, and returns those. */
    List<StoredField> lend(Object object, @Nullable Object[] held) {
      List<StoredField> lent = new ArrayList<>();
      for (int i = 0; i < held.length; i++) {
        StoredField target = targets[i];
        if (target != null && held[i] != null && target.isUnset(object)) {
          target.set(object, held[i]);
          lent.add(target);
        }
      }
      return lent;
    }

    private void set(Object object, int index, @Nullable Object value, Site site) {
      StoredField target = targets[index];
      if (target != null && target.isReal() && !(value instanceof Draft)) {
        target.set(object, convert(index, value, site));
      }
    }

    /** Has the values at {@code start} built, and then sets the fields. */
    void read(Object object, @Nullable Object[] parts, int start, PartSupplier supply, Site site) {
      if (supply == PartSupplier.WHOLE) {
        assign(object, parts, start, site);
      } else {
        assign(object, values(object, parts, start, supply, site), 0, site);
      }
    }

    /** Like {@link #read}, but the result sets the fields: those that have not changed by then. */
    Runnable readLate(
        Object object, @Nullable Object[] parts, int start, PartSupplier supply, Site site) {
      @Nullable Object[] values = values(null, parts, start, supply, site);
      @Nullable Object[] initial =
          Stream.of(targets).map(target -> target == null ? null : target.get(object)).toArray();
      return () -> {
        for (int i = 0; i < targets.length; i++) {
          StoredField target = targets[i];
          if (target != null && target.holds(object, initial[i])) {
            set(object, i, values[i], site);
          }
        }
      };
    }

    /**
     * Has the values at {@code start} built, and returns them.
     *
     * @param object if given, it gets the fields that its cycle may hash it by as they are built
     */
    @Nullable Object[] values(
        @Nullable Object object,
        @Nullable Object[] parts,
        int start,
        PartSupplier supply,
        Site site) {
      @Nullable Object[] values = Arrays.copyOfRange(parts, start, start + size());
      for (Draft draft : Draft.inTurn(parts, start, order)) {
        Object value = supply.get(draft);
        if (object != null && !Draft.isInOpenCycle(draft)) {
          for (int i = 0; i < values.length; i++) {
            if (values[i] == draft) {
              set(object, i, value, site);
            }
          }
        }
      }
      for (int i = 0; i < values.length; i++) {
        values[i] = supply.get(values[i]);
      }
      return values;
    }

    /**
     * Sets the fields from a hook that wrote them one by one, where Java's default would have them:
     * as objects, in the order of their names. Returns false if the parts cannot be that.
     */
    boolean readLoose(
        Object object, @Nullable Object[] parts, int start, PartSupplier supply, Site site) {
      for (int i = 0; i < order.length; i++) {
        if (!Script.isObject(parts[start + i])
            || stored.fields().get(i).kind().javaType().isPrimitive()) {
          return false;
        }
      }
      @Nullable Object[] values = new Object[order.length];
      for (int i = 0; i < order.length; i++) {
        values[order[i]] = parts[start + i];
      }
      read(object, values, 0, supply, site);
      return true;
    }

    /** A stored value as its field's present type holds it. */
    @Nullable Object convert(int index, @Nullable Object value, Site site) {
      StoredField target = targets[index];
      if (target == null || unchanged[index]) {
        return value;
      }
      Plan.Field field = stored.fields().get(index);
      Object converted = FieldConversions.convert(value, field.type(), target);
      if (converted == FieldConversions.IMPOSSIBLE) {
        throw misfit(field, target, value, site);
      }
      if ((value instanceof Collection || value instanceof Map || value instanceof Object[])
          && site instanceof BuildSite building) {
        // Inside a cycle the container may get its elements only later.
        building.afterRecord(
            () -> {
              if (FieldConversions.convert(value, field.type(), target)
                  == FieldConversions.IMPOSSIBLE) {
                throw misfit(field, target, value, site);
              }
            },
            Integer.MAX_VALUE);
      }
      return converted;
    }

    private SheafException misfit(
        Plan.Field field, StoredField target, @Nullable Object value, Site site) {
      String held = value == null ? "null" : "this " + value.getClass().getTypeName();
      return site.failure(type, change(field, target) + ", which cannot hold " + held, null);
    }
  }

  FieldBinding(List<Plan.Layer> stored, ClassInfo layout) {
    stored.forEach(layer -> layers.add(new Layer(layer, layout)));
    matchMovedFields(layout);
    List<@Nullable StoredField> matched = new ArrayList<>();
    layers.forEach(layer -> Collections.addAll(matched, layer.targets));
    if (!stored.equals(layout.plan().layers())) {
      checkLibraryLayers(layout, matched);
    }
    added = new AddedFields(layout, new HashSet<>(matched));
    for (Layer layer : layers) {
      for (int i = 0; i < layer.size(); i++) {
        Plan.Field field = layer.stored.fields().get(i);
        StoredField target = layer.targets[i];
        layer.unchanged[i] = target != null && field.equals(target.plan);
        if (target != null
            && field.kind() != Kind.REFERENCE
            && !FieldConversions.alwaysFits(field.kind().javaType(), target.type)) {
          throw refusal(layout, "it " + change(field, target));
        }
      }
    }
  }

  /** Pairs what is left over on both sides, where the name alone says which goes with which. */
  private void matchMovedFields(ClassInfo layout) {
    Map<String, List<StoredField>> unmatched = new HashMap<>();
    for (StoredField member : layout.members) {
      unmatched
          .computeIfAbsent(Plan.unqualified(member.plan.name()), name -> new ArrayList<>())
          .add(member);
    }
    for (Layer layer : layers) {
      for (StoredField target : layer.targets) {
        if (target != null) {
          Objects.requireNonNull(unmatched.get(Plan.unqualified(target.plan.name())))
              .remove(target);
        }
      }
    }
    List<StoredField> moved = new ArrayList<>();
    for (Layer layer : layers) {
      for (int i = 0; i < layer.size(); i++) {
        String stored = layer.stored.fields().get(i).name();
        String name = Plan.unqualified(stored);
        // Under the names of two different owners, as of two traits, they are different fields.
        List<StoredField> candidates =
            unmatched.getOrDefault(name, List.of()).stream()
                .filter(
                    each -> stored.equals(name) || List.of(stored, name).contains(each.plan.name()))
                .toList();
        if (layer.targets[i] == null && !candidates.isEmpty() && !Plan.isLazyFlags(name)) {
          if (candidates.size() > 1 || moved.contains(candidates.get(0))) {
            throw refusal(layout, "its field " + name + " has moved, and several have that name");
          }
          layer.targets[i] = candidates.get(0);
          moved.add(candidates.get(0));
        }
      }
    }
  }

  /**
   * Refuses a library's class whose fields have changed. The application can make its own classes
   * cope with an empty field, but Scala's and Guava's would hold a wrong value, as would one that
   * has since gained {@code writeReplace}.
   */
  private static void checkLibraryLayers(ClassInfo layout, List<@Nullable StoredField> matched) {
    boolean lacksField =
        layout.layers.stream()
            .filter(layer -> JdkClasses.isLibrary(layer.owner().getName()))
            .flatMap(layer -> layer.members().stream())
            .anyMatch(member -> !matched.contains(member) && !Plan.isLazyFlags(member.plan.name()));
    if (lacksField
        || (JdkClasses.isLibrary(layout.type.getName()) && ReplacedCodec.applies(layout.type))) {
      throw refusal(
          layout,
          "it was written with another version of its library, which stores it differently");
    }
  }

  private static String change(Plan.Field field, StoredField target) {
    return "was stored with the field "
        + field.name()
        + " as "
        + field.type()
        + ", and now declares it as "
        + target.plan.type();
  }

  private static SheafException refusal(ClassInfo layout, String reason) {
    return new SheafException("Cannot read " + layout.type.getName() + ": " + reason, null);
  }
}
