package dev.sheaf.sql.internal.tree;

import dev.sheaf.sql.internal.function.Ordering;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.function.Trait;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression. Every cast is explicit, and each node states the order of evaluation, which
 * decides what fails. {@link Trees} walks and rewrites nodes, and {@link TreePrinter} prints them.
 */
public sealed interface Node {
  default SqlType type() {
    return Scalar.BOOLEAN;
  }

  default List<Node> children() {
    return List.of();
  }

  /** A node like this one with other children, as many and of the same types. */
  default Node with(List<Node> children) {
    return this;
  }

  /** False only if the value is never NULL. */
  default boolean nullable() {
    for (Node child : children()) {
      if (child.nullable()) {
        return true;
      }
    }
    return false;
  }

  /** False only if evaluation never raises an error. */
  default boolean mayFail() {
    for (Node child : children()) {
      if (child.mayFail()) {
        return true;
      }
    }
    return false;
  }

  /** A constant, as the box of its type's representation. */
  record Literal(@Nullable Object value, SqlType type) implements Node {
    public static final Literal TRUE = new Literal(true, Scalar.BOOLEAN);
    public static final Literal FALSE = new Literal(false, Scalar.BOOLEAN);
    public static final Literal UNKNOWN = new Literal(null, Scalar.BOOLEAN);

    public static Literal of(int value) {
      return new Literal(value, Scalar.INT);
    }

    public static Literal of(String value) {
      return new Literal(value, Scalar.STRING);
    }

    /** A constant argument that is not a SQL value, such as a compiled pattern. */
    public static Literal ofObject(Object value) {
      return new Literal(value, Scalar.OBJECT);
    }

    @Override
    public boolean nullable() {
      return value == null;
    }
  }

  /**
   * The one leaf that reads the row.
   *
   * @param path the fields that lead to it, spelt as the type spells them; empty for the row itself
   * @param slot the whole way from the row
   */
  record Column(List<String> path, Slot slot) implements Node {
    /** The name of a row that is not a struct. */
    public static final String VALUE = "value";

    public String name() {
      return path.isEmpty() ? VALUE : path.size() == 1 ? path.get(0) : String.join(".", path);
    }

    @Override
    public SqlType type() {
      return slot.type();
    }

    @Override
    public boolean nullable() {
      return slot.nullable();
    }

    @Override
    public boolean mayFail() {
      return slot.mayFail();
    }
  }

  /** An operator, function or cast. The function's traits say how the arguments are evaluated. */
  record Call(SqlFunction function, List<Node> children, SqlType type) implements Node {
    /** Calls the overload of a static method that takes these arguments. */
    public static Call of(Class<?> owner, String name, SqlType type, Node... arguments) {
      Class<?>[] classes = new Class<?>[arguments.length];
      for (int i = 0; i < classes.length; i++) {
        classes[i] = arguments[i].type().representation();
      }
      return new Call(SqlFunction.of(owner, name, classes), List.of(arguments), type);
    }

    @Override
    public Node with(List<Node> children) {
      return new Call(function, children, type);
    }

    @Override
    public boolean nullable() {
      return function.mayReturnNull() || (!function.is(Trait.TAKES_NULLS) && Node.super.nullable());
    }

    @Override
    public boolean mayFail() {
      return function.mayFail() || Node.super.mayFail();
    }
  }

  /**
   * Compares values of one type, or any two decimals, in SQL's order. If the left is NULL, so is
   * the result, and the right is not evaluated.
   */
  record Compare(Relation relation, Node left, Node right) implements Node {
    @Override
    public List<Node> children() {
      return List.of(left, right);
    }

    @Override
    public Node with(List<Node> children) {
      return new Compare(relation, children.get(0), children.get(1));
    }
  }

  /**
   * Whether a value equals one of some constants.
   *
   * @param constants distinct, in SQL's order, and none of them NULL
   */
  record In(Node value, List<Object> constants) implements Node {
    public static In of(Node value, Collection<Object> constants) {
      Set<Object> sorted = new TreeSet<>(Ordering::compareBoxed);
      sorted.addAll(constants);
      return new In(value, List.copyOf(sorted));
    }

    public boolean contains(Object candidate) {
      return Collections.binarySearch(constants, candidate, Ordering::compareBoxed) >= 0;
    }

    @Override
    public List<Node> children() {
      return List.of(value);
    }

    @Override
    public Node with(List<Node> children) {
      return new In(children.get(0), constants);
    }
  }

  /** Evaluates from the left until a term is FALSE. A NULL does not stop it. */
  record And(List<Node> children) implements Node {
    @Override
    public Node with(List<Node> children) {
      return new And(children);
    }
  }

  /** Evaluates from the left until a term is TRUE. A NULL does not stop it. */
  record Or(List<Node> children) implements Node {
    @Override
    public Node with(List<Node> children) {
      return new Or(children);
    }
  }

  /** NULL stays NULL. */
  record Not(Node value) implements Node {
    @Override
    public List<Node> children() {
      return List.of(value);
    }

    @Override
    public Node with(List<Node> children) {
      return new Not(children.get(0));
    }
  }

  /** Evaluates its value, of any type. */
  record IsNull(Node value) implements Node {
    @Override
    public List<Node> children() {
      return List.of(value);
    }

    @Override
    public Node with(List<Node> children) {
      return new IsNull(children.get(0));
    }

    @Override
    public boolean nullable() {
      return false;
    }
  }

  /** Evaluates conditions until one is TRUE, and then its result alone. */
  record Case(List<Node> conditions, List<Node> results, Node otherwise, SqlType type)
      implements Node {
    /** Each condition and its result, then {@link #otherwise}. */
    @Override
    public List<Node> children() {
      List<Node> children = new ArrayList<>(2 * conditions.size() + 1);
      for (int i = 0; i < conditions.size(); i++) {
        children.add(conditions.get(i));
        children.add(results.get(i));
      }
      children.add(otherwise);
      return children;
    }

    @Override
    public Node with(List<Node> children) {
      List<Node> conditions = new ArrayList<>();
      List<Node> results = new ArrayList<>();
      for (int i = 0; i + 1 < children.size(); i += 2) {
        conditions.add(children.get(i));
        results.add(children.get(i + 1));
      }
      return new Case(conditions, results, children.get(children.size() - 1), type);
    }

    @Override
    public boolean nullable() {
      for (Node result : results) {
        if (result.nullable()) {
          return true;
        }
      }
      return otherwise.nullable();
    }
  }

  /** Evaluates from the left until a value is not NULL. */
  record Coalesce(List<Node> children, SqlType type) implements Node {
    @Override
    public Node with(List<Node> children) {
      return new Coalesce(children, type);
    }

    @Override
    public boolean nullable() {
      for (Node child : children) {
        if (!child.nullable()) {
          return false;
        }
      }
      return true;
    }
  }
}
