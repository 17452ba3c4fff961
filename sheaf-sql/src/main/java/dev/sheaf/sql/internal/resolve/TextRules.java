package dev.sheaf.sql.internal.resolve;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.BOOLEAN;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.INT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.OBJECT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.STRING;

import dev.sheaf.sql.internal.function.LikePattern;
import dev.sheaf.sql.internal.function.Regex;
import dev.sheaf.sql.internal.function.Strings;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The types of concatenation and of patterns. */
final class TextRules {
  private TextRules() {}

  static Node concat(Invocation use) {
    return Trees.fold(strings(use, 0), (a, b) -> Call.of(Strings.class, "concat", STRING, a, b));
  }

  static Node concatWithSeparator(Invocation use) {
    use.repeated(0, use.size());
    Node separator = use.as(0, STRING);
    Node pieces =
        Trees.fold(
            strings(use, 1), (a, b) -> Call.of(Strings.class, "join", STRING, separator, a, b));
    return Call.of(Strings.class, "joined", STRING, separator, pieces);
  }

  private static List<Node> strings(Invocation use, int first) {
    List<Node> strings = new ArrayList<>();
    for (int i = first; i < use.size(); i++) {
      strings.add(use.as(i, STRING));
    }
    return strings;
  }

  static Node like(Invocation use, boolean anyCase) {
    String escape = use.size() == 2 ? "\\" : String.valueOf(use.constant(2, STRING));
    if (escape.length() != 1) {
      throw use.error("ESCAPE takes one character");
    }
    UnaryOperator<Node> folded =
        text -> anyCase ? Call.of(Strings.class, "lower", STRING, text) : text;
    Node pattern =
        Call.of(
            LikePattern.class,
            "pattern",
            OBJECT,
            folded.apply(use.as(1, STRING)),
            Literal.of(escape.codePointAt(0)));
    Node test =
        Call.of(LikePattern.class, "like", BOOLEAN, folded.apply(use.as(0, STRING)), pattern);
    return Invocation.isConstantNull(pattern) ? Literal.UNKNOWN : test;
  }

  static Node rlike(Invocation use) {
    Node test = Call.of(Regex.class, "rlike", BOOLEAN, use.as(0, STRING), regex(use));
    return Invocation.isConstantNull(use.get(1)) ? Literal.UNKNOWN : test;
  }

  static Node extract(Invocation use) {
    Node group = use.size() == 2 ? Literal.of(1) : use.as(2, INT);
    return Call.of(Regex.class, "extract", STRING, use.as(0, STRING), regex(use), group);
  }

  static Node replace(Invocation use) {
    return Call.of(
        Regex.class, "replace", STRING, use.as(0, STRING), regex(use), use.as(2, STRING));
  }

  private static Node regex(Invocation use) {
    return Call.of(Regex.class, "regex", OBJECT, use.as(1, STRING));
  }
}
