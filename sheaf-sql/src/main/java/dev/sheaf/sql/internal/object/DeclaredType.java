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
record DeclaredType(Class<?> type, List<DeclaredType> arguments) {
  private static final DeclaredType OBJECT = new DeclaredType(Object.class, List.of());

  static DeclaredType of(Type type, Map<Type, DeclaredType> variables) {
    if (type instanceof ParameterizedType generic) {
      List<DeclaredType> arguments =
          Arrays.stream(generic.getActualTypeArguments()).map(each -> of(each, variables)).toList();
      return new DeclaredType((Class<?>) generic.getRawType(), arguments);
    } else if (type instanceof GenericArrayType array) {
      DeclaredType component = of(array.getGenericComponentType(), variables);
      return new DeclaredType(component.type.arrayType(), List.of(component));
    } else if (type instanceof WildcardType wildcard) {
      return of(wildcard.getUpperBounds()[0], variables);
    } else if (type instanceof TypeVariable<?> variable) {
      // The bound's own arguments are dropped: they may name the variable again.
      Type bound = variable.getBounds()[0];
      DeclaredType known = variables.getOrDefault(variable, OBJECT);
      return known.equals(OBJECT)
          ? of(bound instanceof ParameterizedType generic ? generic.getRawType() : bound, variables)
          : known;
    }
    return new DeclaredType((Class<?>) type, List.of());
  }

  /** Fills in the type variables of a type that appears in this class's declaration. */
  DeclaredType resolve(Type member) {
    Map<Type, DeclaredType> variables = new HashMap<>();
    Type[] parameters = type.getTypeParameters();
    for (int i = 0; i < Math.min(parameters.length, arguments.size()); i++) {
      variables.put(parameters[i], arguments.get(i));
    }
    return of(member, variables);
  }

  DeclaredType component() {
    return arguments.isEmpty() ? of(type.getComponentType(), Map.of()) : arguments.get(0);
  }

  /** A type argument of this type as one of its supertypes, such as the element of a collection. */
  DeclaredType argument(String supertype, int index) {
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
