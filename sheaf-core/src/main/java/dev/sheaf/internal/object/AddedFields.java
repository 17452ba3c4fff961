package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.ErrorContext;
import dev.sheaf.internal.plan.Plan;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives values to the fields that a class has gained since it was stored: the default that a Scala
 * constructor declares, or else the empty value of an optional type.
 */
final class AddedFields {
  private static final Map<Class<?>, Object> EMPTY =
      Map.of(
          Optional.class, Optional.empty(),
          OptionalInt.class, OptionalInt.empty(),
          OptionalLong.class, OptionalLong.empty(),
          OptionalDouble.class, OptionalDouble.empty());

  /** Makes a field's value for one object. */
  private interface Default {
    @Nullable Object of(Object owner) throws ReflectiveOperationException;
  }

  private record Added(StoredField field, Default value) {}

  private final ClassInfo layout;
  private final List<Added> added = new ArrayList<>();

  AddedFields(ClassInfo layout, Set<@Nullable StoredField> stored) {
    this.layout = layout;
    for (ClassInfo.Layer layer : layout.layers) {
      for (StoredField field : layer.members()) {
        if (field.isReal() && !stored.contains(field)) {
          add(layer, field);
        }
      }
    }
  }

  private void add(ClassInfo.Layer layer, StoredField field) {
    Default declared = scalaDefault(layer, field);
    Object empty = emptyValue(field.type);
    if (declared != null) {
      added.add(new Added(field, declared));
    } else if (empty != null) {
      added.add(new Added(field, owner -> empty));
    }
  }

  /** Sets the added fields that neither a constructor nor a hook has set. */
  void fill(Object object, ErrorContext site) {
    for (int i = 0; i < added.size(); i++) {
      Added each = added.get(i);
      if (each.field.isUnset(object)) {
        try {
          each.field.set(object, each.value.of(object));
        } catch (ReflectiveOperationException e) {
          Throwable cause =
              e instanceof InvocationTargetException ? Objects.requireNonNull(e.getCause()) : e;
          throw UserCode.failure(
              site, layout.type, "the default of " + each.field.plan.name(), cause);
        }
      }
    }
  }

  /** What a record's constructor is given for a component that was not stored. */
  static @Nullable Object absent(StoredField component) {
    Object empty = emptyValue(component.type);
    return empty != null ? empty : component.zero();
  }

  private static @Nullable Object emptyValue(Class<?> type) {
    try {
      if (type.getName().equals("scala.Option")) {
        return module(Class.forName("scala.None$", true, type.getClassLoader()));
      }
      return type.getName().endsWith(".common.base.Optional")
          ? type.getMethod("absent").invoke(null)
          : EMPTY.get(type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type + " has no empty value", e);
    }
  }

  /**
   * Scala compiles the default of the constructor's n-th parameter to a method of the companion.
   * That method takes the parameters of any earlier lists.
   */
  private @Nullable Default scalaDefault(ClassInfo.Layer layer, StoredField field) {
    Class<?> companion;
    try {
      companion =
          Class.forName(layer.owner().getName() + "$", false, layer.owner().getClassLoader());
    } catch (ClassNotFoundException e) {
      return null;
    }
    List<String> parameters = parameterNames(layer);
    String name = "$lessinit$greater$default$" + (parameters.indexOf(nameOf(field)) + 1);
    Method method =
        Stream.of(companion.getDeclaredMethods())
            .filter(each -> each.getName().equals(name) && each.trySetAccessible())
            .findAny()
            .orElse(null);
    if (method == null) {
      return null;
    }
    List<@Nullable StoredField> earlier =
        parameters.stream().limit(method.getParameterCount()).map(this::field).toList();
    if (earlier.contains(null)) {
      return null; // It depends on a parameter that is not kept.
    }
    return owner ->
        method.invoke(
            companionOf(owner, layer.owner(), companion),
            earlier.stream().map(each -> Objects.requireNonNull(each).get(owner)).toArray());
  }

  /** Those of the primary constructor, which names more of the fields than any other does. */
  private List<String> parameterNames(ClassInfo.Layer layer) {
    List<String> best = List.of();
    long mostFields = 0;
    for (Constructor<?> constructor : layer.owner().getDeclaredConstructors()) {
      List<String> names =
          Stream.of(constructor.getParameters())
              .map(Parameter::getName)
              .filter(name -> !Plan.isSynthetic(name))
              .toList();
      long fields = names.stream().filter(name -> field(name) != null).count();
      if (fields > mostFields) {
        best = names;
        mostFields = fields;
      }
    }
    return best;
  }

  /** The field of the lowest class that has one of this name. */
  private @Nullable StoredField field(String name) {
    return layout.members.stream()
        .filter(each -> nameOf(each).equals(name))
        .reduce((upper, lower) -> lower)
        .orElse(null);
  }

  private static String nameOf(StoredField field) {
    return Plan.unqualified(Plan.sourceName(field.plan.name()));
  }

  /** The companion of an inner class belongs to the enclosing object. */
  private @Nullable Object companionOf(Object object, Class<?> owner, Class<?> companion)
      throws ReflectiveOperationException {
    StoredField outer = field("$outer");
    Object enclosing = outer == null ? null : outer.get(object);
    return enclosing == null
        ? module(companion)
        : enclosing.getClass().getMethod(owner.getSimpleName()).invoke(enclosing);
  }

  private static Object module(Class<?> scalaObject) throws ReflectiveOperationException {
    return scalaObject.getField("MODULE$").get(null);
  }
}
