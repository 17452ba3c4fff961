package dev.sheaf.sql.internal.resolve;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.BOOLEAN;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.OBJECT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.VOID;

import dev.sheaf.sql.internal.syntax.Limits;
import dev.sheaf.sql.internal.syntax.Syntax;
import dev.sheaf.sql.internal.syntax.SyntaxParser;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Trees;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType.Unsupported;
import java.util.ArrayList;
import java.util.List;

/** Turns a syntax tree into a typed tree, by resolving its columns, types and functions. */
public final class Resolver {
  private final Slot row;
  private long nodes;

  private Resolver(Slot row) {
    this.row = row;
  }

  /**
   * Parses and resolves an expression, whose type may be an array, map or struct.
   *
   * @param row a struct's fields are the columns; a row of any other type is the column {@code
   *     value}
   */
  public static Node resolve(String text, Slot row) {
    return resolve(SyntaxParser.parse(text), row);
  }

  public static Node resolve(Syntax syntax, Slot row) {
    return new Resolver(row).resolve(syntax);
  }

  /** Resolves an expression that has to be a BOOLEAN. */
  public static Node resolveCondition(Syntax syntax, Slot row) {
    Node node = resolve(syntax, row);
    if (node.type() != BOOLEAN && node.type() != VOID) {
      throw syntax.at().error("A filter must be a BOOLEAN, and this is " + node.type());
    }
    return Casting.cast(node, BOOLEAN);
  }

  private Node resolve(Syntax syntax) {
    Node node = resolveAny(syntax);
    if (node.type() == OBJECT) {
      throw syntax
          .at()
          .error(
              name(syntax)
                  + " has no declared type. Name it, as in CAST("
                  + name(syntax)
                  + " AS INT)");
    }
    return node;
  }

  /** Admits a value that is declared only as {@code Object}. */
  private Node resolveAny(Syntax syntax) {
    count(1, syntax);
    Node node = build(syntax);
    if (node.type() instanceof Unsupported unsupported) {
      throw syntax.at().error(name(syntax) + " cannot be used, because " + unsupported.reason());
    }
    return node;
  }

  private Node build(Syntax syntax) {
    if (syntax instanceof Syntax.Constant constant) {
      return constant.literal();
    } else if (syntax instanceof Syntax.Name) {
      return PathRules.column(row, syntax);
    } else if (syntax instanceof Syntax.Field field) {
      return PathRules.field(resolve(field.owner()), field.name(), field);
    } else if (syntax instanceof Syntax.Cast cast) {
      return Casting.explicit(resolveAny(cast.value()), cast);
    } else if (syntax instanceof Syntax.Interval) {
      throw syntax.at().error("An INTERVAL can only be added to or taken from a date or timestamp");
    }
    List<Syntax> operands = syntax.children();
    if (operands.size() == 2 && (syntax.label().equals("+") || syntax.label().equals("-"))) {
      boolean adds = syntax.label().equals("+");
      if (operands.get(1) instanceof Syntax.Interval interval) {
        return DateRules.shift(resolve(operands.get(0)), interval, adds ? 1 : -1);
      } else if (adds && operands.get(0) instanceof Syntax.Interval interval) {
        return DateRules.shift(resolve(operands.get(1)), interval, 1);
      }
    }
    FunctionCatalog.Rule rule = FunctionCatalog.find(syntax);
    List<Node> arguments = new ArrayList<>(operands.size());
    for (Syntax operand : operands) {
      arguments.add(syntax.label().equals("IS NULL") ? resolveAny(operand) : resolve(operand));
    }
    return rule.apply(new Invocation(this, syntax, arguments));
  }

  /**
   * Counts the copies of an operand against the limit on nodes. Nested copies grow exponentially.
   */
  void repeat(Node operand, int extraTimes, Syntax where) {
    count((long) extraTimes * Trees.size(operand), where);
  }

  private void count(long more, Syntax where) {
    nodes += more;
    if (nodes > Limits.NODES) {
      throw where.at().error("The expression has more than " + Limits.NODES + " parts");
    }
  }

  /** What messages call a column, a field or an element. */
  static String name(Syntax syntax) {
    if (syntax instanceof Syntax.Field field) {
      return name(field.owner()) + field.label();
    } else if (syntax.children().isEmpty()) {
      return syntax.label();
    }
    String first = name(syntax.children().get(0));
    return syntax.label().equals("[]")
        ? first + "[" + name(syntax.children().get(1)) + "]"
        : syntax.label() + "(" + first + ", ...)";
  }
}
