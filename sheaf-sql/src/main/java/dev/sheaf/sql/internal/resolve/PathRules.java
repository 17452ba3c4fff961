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

  /** Goes on from a value through a slot. A column stays one leaf. */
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
  static Node subscript(Invocation use) {
    if (use.type(0) instanceof ArrayOf array) {
      if (!use.type(1).isIntegral() && use.type(1) != VOID) {
        throw use.wrong(1, "an integer");
      }
      Node index = use.type(1) == BIGINT ? Casting.narrow(use.get(1), INT, true) : use.get(1);
      return element(use.with(use.get(0), index), array, "element");
    } else if (use.type(0) instanceof MapOf map) {
      return valueOf(use.get(0), map, use.as(1, keyType(map, use.syntax())), use.syntax());
    } else if (use.type(0) instanceof Struct
        && use.get(1) instanceof Literal key
        && key.value() instanceof String name) {
      return field(use.get(0), name, use.syntax());
    }
    throw use.wrong(0, "an array or a map");
  }

  static Node elementAt(Invocation use, String body) {
    if (use.type(0) instanceof ArrayOf array) {
      if (use.type(1) == BIGINT || !use.type(1).isIntegral()) {
        throw use.wrong(1, "INT");
      }
      return element(use, array, body);
    } else if (use.type(0) instanceof MapOf map) {
      SqlType common = Coercion.tightest(keyType(map, use.syntax()), use.type(1));
      if (common == null) {
        throw use.clash(map, use.type(1));
      }
      return valueOf(use.get(0), map, Casting.cast(use.get(1), common), use.syntax());
    }
    throw use.wrong(0, "an array or a map");
  }

  static Node size(Invocation use) {
    if (use.type(0) instanceof ArrayOf || use.type(0) instanceof MapOf) {
      return Call.of(CollectionFunctions.class, "size", INT, use.get(0));
    }
    throw use.wrong(0, "an array or a map");
  }

  static Node arrayContains(Invocation use) {
    if (use.type(0) instanceof ArrayOf array) {
      return search(
          "arrayContains",
          BOOLEAN,
          use.get(0),
          array.element(),
          wanted(use, array.element().type()),
          use.syntax());
    }
    throw use.wrong(0, "an array");
  }

  static Node containsKey(Invocation use) {
    if (use.type(0) instanceof MapOf map) {
      return search(
          "containsKey",
          BOOLEAN,
          use.get(0),
          map.key(),
          wanted(use, keyType(map, use.syntax())),
          use.syntax());
    }
    throw use.wrong(0, "a map");
  }

  /** The second argument, in the type in which it meets the elements. */
  private static Node wanted(Invocation use, SqlType elements) {
    SqlType common = Coercion.wider(elements, use.type(1));
    if (common == null || use.type(1) == VOID || (elements == STRING) != (use.type(1) == STRING)) {
      throw use.clash(use.type(0), use.type(1));
    }
    return Casting.cast(use.get(1), common);
  }

  private static SqlType keyType(MapOf map, Syntax at) {
    if (!map.key().type().isAtomic()) {
      throw at.at().error("The keys of " + map + " cannot be compared");
    }
    return map.key().type();
  }

  private static Node element(Invocation use, ArrayOf array, String body) {
    Node element = Call.of(CollectionFunctions.class, body, OBJECT, use.get(0), use.as(1, INT));
    return Trees.read(element, array.element(), Resolver.name(use.syntax()));
  }

  private static Node valueOf(Node owner, MapOf map, Node key, Syntax at) {
    return Trees.read(
        search("valueOf", OBJECT, owner, map.key(), key, at), map.value(), Resolver.name(at));
  }

  private static Node search(
      String body, SqlType type, Node container, Slot elements, Node wanted, Syntax at) {
    Node reader =
        Casting.cast(
            new Column(List.of(Resolver.name(at.children().get(0))), elements), wanted.type());
    Keys keys = new Keys(reader, reader instanceof Column && JavaLeaves.isPlainKey(elements));
    return Call.of(
        CollectionFunctions.class, body, type, container, wanted, Literal.ofObject(keys));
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
