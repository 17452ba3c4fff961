package dev.sheaf.sql.internal.syntax;

import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.TreePrinter;
import dev.sheaf.sql.internal.type.SqlType;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** An expression as it was written, before any name or type is resolved. */
public sealed interface Syntax {
  /** Where errors point. */
  Position at();

  /** What {@link #print} shows of this node alone. */
  String label();

  default List<Syntax> children() {
    return List.of();
  }

  /** One node on each line, children indented. */
  default String print() {
    StringBuilder out = new StringBuilder();
    print(this, 0, out);
    return out.toString();
  }

  private static void print(Syntax syntax, int depth, StringBuilder out) {
    out.append("  ".repeat(depth)).append(syntax.label()).append('\n');
    for (Syntax child : syntax.children()) {
      print(child, depth + 1, out);
    }
  }

  /** A literal, whose spelling gives its type. */
  record Constant(Position at, Node.Literal literal) implements Syntax {
    @Override
    public String label() {
      return TreePrinter.constant(literal.value(), literal.type());
    }
  }

  /** Valid only where it is added to or taken from a date or timestamp. */
  record Interval(Position at, int amount, ChronoUnit unit) implements Syntax {
    @Override
    public String label() {
      return "INTERVAL " + amount + " " + unit;
    }
  }

  /** A column. */
  record Name(Position at, String label) implements Syntax {}

  /** {@code owner.name}. */
  record Field(Position at, Syntax owner, String name) implements Syntax {
    @Override
    public String label() {
      return "." + name;
    }

    @Override
    public List<Syntax> children() {
      return List.of(owner);
    }
  }

  /** A function by its name in lower case. */
  record Function(Position at, String label, List<Syntax> children) implements Syntax {}

  /** An operator by its symbol or keywords in upper case, such as {@code +} or {@code IS NULL}. */
  record Operator(Position at, String label, List<Syntax> children) implements Syntax {}

  /** A cast; a lenient one gives NULL where it would fail. */
  record Cast(Position at, Syntax value, SqlType type, boolean lenient) implements Syntax {
    @Override
    public String label() {
      return (lenient ? "TRY_CAST AS " : "CAST AS ") + type;
    }

    @Override
    public List<Syntax> children() {
      return List.of(value);
    }
  }
}
