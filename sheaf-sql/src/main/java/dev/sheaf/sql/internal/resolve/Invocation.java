package dev.sheaf.sql.internal.resolve;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.VOID;

import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.optimise.Optimiser;
import dev.sheaf.sql.internal.syntax.Syntax;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Trees;
import dev.sheaf.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One use of an operator or function, with its resolved arguments. */
record Invocation(Resolver resolver, Syntax syntax, List<Node> arguments) {
  int size() {
    return arguments.size();
  }

  Node get(int index) {
    return arguments.get(index);
  }

  SqlType type(int index) {
    return get(index).type();
  }

  /** The same use with other arguments. */
  Invocation with(Node... others) {
    return new Invocation(resolver, syntax, List.of(others));
  }

  /** An argument, implicitly cast to a parameter's type. */
  Node as(int index, SqlType type) {
    if (!Coercion.isImplicit(type(index), type)) {
      throw wrong(index, type.toString());
    }
    return Casting.cast(get(index), type);
  }

  /** An argument that has to be a constant of a type; null for NULL. */
  @Nullable Object constant(int index, SqlType type) {
    if (Optimiser.optimise(as(index, type)) instanceof Literal literal) {
      return literal.value();
    }
    throw error("Argument " + (index + 1) + " of " + syntax.label() + " must be a valid constant");
  }

  /** Whether a pattern or unit is a constant NULL. Spark then evaluates nothing else. */
  static boolean isConstantNull(Node node) {
    return Trees.columns(node).isEmpty()
        && Optimiser.optimise(node) instanceof Literal literal
        && literal.value() == null;
  }

  /** An argument that the rule will put in the tree this many times, counted against the limit. */
  Node repeated(int index, int times) {
    resolver.repeat(get(index), times - 1, syntax);
    return get(index);
  }

  /** Casts nodes to the one type that all of them widen to. */
  List<Node> unified(List<Node> nodes) {
    SqlType common = VOID;
    for (Node node : nodes) {
      SqlType wider = Coercion.wider(common, node.type());
      if (wider == null) {
        throw common == VOID
            ? error(syntax.label() + " cannot take " + node.type())
            : clash(common, node.type());
      }
      common = wider;
    }
    List<Node> cast = new ArrayList<>(nodes.size());
    for (Node node : nodes) {
      cast.add(Casting.cast(node, common));
    }
    return cast;
  }

  ExpressionException wrong(int index, String wanted) {
    Syntax argument = size() == syntax.children().size() ? syntax.children().get(index) : syntax;
    return argument.at().error(syntax.label() + " needs " + wanted + " here, not " + type(index));
  }

  ExpressionException clash(SqlType left, SqlType right) {
    return error(syntax.label() + " cannot combine " + left + " with " + right);
  }

  ExpressionException error(String problem) {
    return syntax.at().error(problem);
  }
}
