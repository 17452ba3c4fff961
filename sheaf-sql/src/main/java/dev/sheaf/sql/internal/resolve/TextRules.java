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

  static Node concat(Invocation invocation) {
    return Trees.fold(
        strings(invocation, 0), (a, b) -> Call.of(Strings.class, "concat", STRING, a, b));
  }

  static Node concatWithSeparator(Invocation invocation) {
    invocation.repeated(0, invocation.size());
    Node separator = invocation.as(0, STRING);
    Node pieces =
        Trees.fold(
            strings(invocation, 1),
            (a, b) -> Call.of(Strings.class, "join", STRING, separator, a, b));
    return Call.of(Strings.class, "joined", STRING, separator, pieces);
  }

  private static List<Node> strings(Invocation invocation, int first) {
    List<Node> strings = new ArrayList<>();
    for (int i = first; i < invocation.size(); i++) {
      strings.add(invocation.as(i, STRING));
    }
    return strings;
  }

  static Node like(Invocation invocation, boolean anyCase) {
    String escape = invocation.size() == 2 ? "\\" : String.valueOf(invocation.constant(2, STRING));
    if (escape.length() != 1) {
      throw invocation.error("ESCAPE takes one character");
    }
    UnaryOperator<Node> folded =
        text -> anyCase ? Call.of(Strings.class, "lower", STRING, text) : text;
    Node pattern =
        Call.of(
            LikePattern.class,
            "pattern",
            OBJECT,
            folded.apply(invocation.as(1, STRING)),
            Literal.of(escape.codePointAt(0)));
    Node test =
        Call.of(
            LikePattern.class, "like", BOOLEAN, folded.apply(invocation.as(0, STRING)), pattern);
    return Invocation.isConstantNull(pattern) ? Literal.UNKNOWN : test;
  }

  static Node rlike(Invocation invocation) {
    Node test = Call.of(Regex.class, "rlike", BOOLEAN, invocation.as(0, STRING), regex(invocation));
    return Invocation.isConstantNull(invocation.get(1)) ? Literal.UNKNOWN : test;
  }

  static Node extract(Invocation invocation) {
    Node group = invocation.size() == 2 ? Literal.of(1) : invocation.as(2, INT);
    return Call.of(
        Regex.class, "extract", STRING, invocation.as(0, STRING), regex(invocation), group);
  }

  static Node replace(Invocation invocation) {
    return Call.of(
        Regex.class,
        "replace",
        STRING,
        invocation.as(0, STRING),
        regex(invocation),
        invocation.as(2, STRING));
  }

  private static Node regex(Invocation invocation) {
    return Call.of(Regex.class, "regex", OBJECT, invocation.as(1, STRING));
  }
}
