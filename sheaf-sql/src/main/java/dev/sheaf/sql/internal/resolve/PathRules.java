package dev.sheaf.sql.internal.resolve;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.BIGINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.BOOLEAN;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.INT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.OBJECT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.STRING;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.VOID;

import dev.sheaf.sql.internal.function.CollectionFunctions;
import dev.sheaf.sql.internal.interpret.TreeInterpreter;
import dev.sheaf.sql.internal.syntax.Syntax;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Trees;
import dev.sheaf.sql.internal.type.JavaLeaves;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.ArrayOf;
import dev.sheaf.sql.internal.type.SqlType.MapOf;
import dev.sheaf.sql.internal.type.SqlType.Struct;
import dev.sheaf.sql.internal.type.SqlType.Unsupported;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves columns, fields, elements and the functions of arrays and maps. */
final class PathRules {
  private PathRules() {}

  static Node column(Slot row, Syntax name) {
    Column whole = new Column(List.of(), row);
    if (row.type() instanceof Struct) {
      return field(whole, name.label(), name);
    } else if (name.label().equalsIgnoreCase(Column.VALUE)) {
      return whole;
    } else if (row.type() instanceof Unsupported unsupported) {
      throw name.at().error("The rows have no columns, because " + unsupported.reason());
    }
    throw name.at()
        .error(
            "There is no column "
                + name.label()
                + ". Each row is one "
                + row.type()
                + ", named "
                + Column.VALUE);
  }

  /** A struct's field, or a map's value for that name. */
  static Node field(Node owner, String name, Syntax at) {
    if (owner.type() instanceof MapOf map) {
      return valueOf(owner, map, Casting.cast(Literal.of(name), keyType(map, at)), at);
    }
    if (!(owner.type() instanceof Struct struct)) {
      String hint = owner.type() instanceof ArrayOf ? ". Pick an element first, as with [0]" : "";
      throw at.at().error(owner.type() + " has no field " + name + hint);
    }
    Struct.Field field = find(struct, name, at);
    if (owner instanceof Column column) {
      List<String> path = new ArrayList<>(column.path());
      path.add(field.name());
      return new Column(List.copyOf(path), column.slot().then(field.slot()));
    }
    return through(owner, field.slot(), Resolver.name(at));
  }

  /** Reads a slot of a value. If the value is a column, so is the result. */
  static Node through(Node holder, Slot slot, String name) {
    return holder instanceof Column column
        ? new Column(column.path(), column.slot().then(slot))
        : Trees.read(holder, slot, name);
  }

  private static Struct.Field find(Struct struct, String name, Syntax at) {
    List<Struct.Field> matches = new ArrayList<>();
    for (Struct.Field field : struct.fields()) {
      if (field.name().equals(name)) {
        return field;
      } else if (field.name().equalsIgnoreCase(name)) {
        matches.add(field);
      }
    }
    if (matches.size() == 1) {
      return matches.get(0);
    } else if (matches.isEmpty()) {
      List<String> names = struct.fields().stream().map(Struct.Field::name).toList();
      throw at.at().error(struct.name() + " has no field " + name + Spelling.suggest(name, names));
    }
    throw at.at()
        .error(name + " could be " + matches.get(0).name() + " or " + matches.get(1).name());
  }

  /** {@code container[key]}. */
  static Node subscript(Invocation invocation) {
    if (invocation.type(0) instanceof ArrayOf array) {
      if (!invocation.type(1).isIntegral() && invocation.type(1) != VOID) {
        throw invocation.wrong(1, "an integer");
      }
      Node index =
          invocation.type(1) == BIGINT
              ? Casting.narrow(invocation.get(1), INT, true)
              : invocation.get(1);
      return element(invocation.with(invocation.get(0), index), array, "element");
    } else if (invocation.type(0) instanceof MapOf map) {
      return valueOf(
          invocation.get(0),
          map,
          invocation.as(1, keyType(map, invocation.syntax())),
          invocation.syntax());
    } else if (invocation.type(0) instanceof Struct
        && invocation.get(1) instanceof Literal key
        && key.value() instanceof String name) {
      return field(invocation.get(0), name, invocation.syntax());
    }
    throw invocation.wrong(0, "an array or a map");
  }

  static Node elementAt(Invocation invocation, String method) {
    if (invocation.type(0) instanceof ArrayOf array) {
      if (invocation.type(1) == BIGINT || !invocation.type(1).isIntegral()) {
        throw invocation.wrong(1, "INT");
      }
      return element(invocation, array, method);
    } else if (invocation.type(0) instanceof MapOf map) {
      SqlType common = Coercion.tightest(keyType(map, invocation.syntax()), invocation.type(1));
      if (common == null) {
        throw invocation.clash(map, invocation.type(1));
      }
      return valueOf(
          invocation.get(0), map, Casting.cast(invocation.get(1), common), invocation.syntax());
    }
    throw invocation.wrong(0, "an array or a map");
  }

  static Node size(Invocation invocation) {
    if (invocation.type(0) instanceof ArrayOf || invocation.type(0) instanceof MapOf) {
      return Call.of(CollectionFunctions.class, "size", INT, invocation.get(0));
    }
    throw invocation.wrong(0, "an array or a map");
  }

  static Node arrayContains(Invocation invocation) {
    if (invocation.type(0) instanceof ArrayOf array) {
      return search(
          "arrayContains",
          BOOLEAN,
          invocation.get(0),
          array.element(),
          wanted(invocation, array.element().type()),
          invocation.syntax());
    }
    throw invocation.wrong(0, "an array");
  }

  static Node containsKey(Invocation invocation) {
    if (invocation.type(0) instanceof MapOf map) {
      return search(
          "containsKey",
          BOOLEAN,
          invocation.get(0),
          map.key(),
          wanted(invocation, keyType(map, invocation.syntax())),
          invocation.syntax());
    }
    throw invocation.wrong(0, "a map");
  }

  /** The value to search for, cast to the type in which it is compared with the elements. */
  private static Node wanted(Invocation invocation, SqlType elements) {
    SqlType common = Coercion.wider(elements, invocation.type(1));
    if (common == null
        || invocation.type(1) == VOID
        || (elements == STRING) != (invocation.type(1) == STRING)) {
      throw invocation.clash(invocation.type(0), invocation.type(1));
    }
    return Casting.cast(invocation.get(1), common);
  }

  private static SqlType keyType(MapOf map, Syntax at) {
    if (!map.key().type().isAtomic()) {
      throw at.at().error("The keys of " + map + " cannot be compared");
    }
    return map.key().type();
  }

  private static Node element(Invocation invocation, ArrayOf array, String method) {
    Node element =
        Call.of(
            CollectionFunctions.class, method, OBJECT, invocation.get(0), invocation.as(1, INT));
    return Trees.read(element, array.element(), Resolver.name(invocation.syntax()));
  }

  private static Node valueOf(Node owner, MapOf map, Node key, Syntax at) {
    return Trees.read(
        search("valueOf", OBJECT, owner, map.key(), key, at), map.value(), Resolver.name(at));
  }

  private static Node search(
      String method, SqlType type, Node container, Slot elements, Node wanted, Syntax at) {
    Node reader =
        Casting.cast(
            new Column(List.of(Resolver.name(at.children().get(0))), elements), wanted.type());
    Keys keys = new Keys(reader, reader instanceof Column && JavaLeaves.isPlainKey(elements));
    return Call.of(
        CollectionFunctions.class, method, type, container, wanted, Literal.ofObject(keys));
  }

  private record Keys(Node reader, boolean plain) implements CollectionFunctions.Keys {
    @Override
    public @Nullable Object read(Object element) {
      return TreeInterpreter.evaluate(reader, TreeInterpreter.Row.of(element));
    }

    @Override
    public String toString() {
      return "compared as " + reader.type();
    }
  }
}
