package dev.sheaf.sql.internal.object;

import dev.sheaf.sql.internal.type.ScalaValues;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A declared type with its type variables filled in. What is not known is its bound.
 *
 * @param arguments the type arguments, or an array's component
 */
record Declared(Class<?> type, List<Declared> arguments) {
  private static final Declared OBJECT = new Declared(Object.class, List.of());

  static Declared of(Type type, Map<Type, Declared> variables) {
    if (type instanceof ParameterizedType generic) {
      List<Declared> arguments =
          Arrays.stream(generic.getActualTypeArguments()).map(each -> of(each, variables)).toList();
      return new Declared((Class<?>) generic.getRawType(), arguments);
    } else if (type instanceof GenericArrayType array) {
      Declared component = of(array.getGenericComponentType(), variables);
      return new Declared(component.type.arrayType(), List.of(component));
    } else if (type instanceof WildcardType wildcard) {
      return of(wildcard.getUpperBounds()[0], variables);
    } else if (type instanceof TypeVariable<?> variable) {
      // The bound's own arguments are dropped: they may name the variable again.
      Type bound = variable.getBounds()[0];
      Declared known = variables.getOrDefault(variable, OBJECT);
      return known.equals(OBJECT)
          ? of(bound instanceof ParameterizedType generic ? generic.getRawType() : bound, variables)
          : known;
    }
    return new Declared((Class<?>) type, List.of());
  }

  /** A type as this class's declaration spells it. */
  Declared resolve(Type member) {
    Map<Type, Declared> variables = new HashMap<>();
    Type[] parameters = type.getTypeParameters();
    for (int i = 0; i < Math.min(parameters.length, arguments.size()); i++) {
      variables.put(parameters[i], arguments.get(i));
    }
    return of(member, variables);
  }

  Declared component() {
    return arguments.isEmpty() ? of(type.getComponentType(), Map.of()) : arguments.get(0);
  }

  /** A type argument of this type as one of its supertypes, such as the element of a collection. */
  Declared argument(String supertype, int index) {
    if (type.getName().equals(supertype)) {
      return index < arguments.size() ? arguments.get(index) : OBJECT;
    }
    List<Type> parents = new ArrayList<>(List.of(type.getGenericInterfaces()));
    if (type.getGenericSuperclass() != null) {
      parents.add(type.getGenericSuperclass());
    }
    return parents.stream()
        .map(this::resolve)
        .filter(parent -> ScalaValues.is(parent.type, supertype))
        .findFirst()
        .map(parent -> parent.argument(supertype, index))
        .orElse(OBJECT);
  }
}
