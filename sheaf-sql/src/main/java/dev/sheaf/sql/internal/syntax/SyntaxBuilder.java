package dev.sheaf.sql.internal.syntax;

import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.syntax.SqlParser.BinaryContext;
import dev.sheaf.sql.internal.syntax.SqlParser.CallContext;
import dev.sheaf.sql.internal.syntax.SqlParser.CaseContext;
import dev.sheaf.sql.internal.syntax.SqlParser.CastContext;
import dev.sheaf.sql.internal.syntax.SqlParser.ColumnContext;
import dev.sheaf.sql.internal.syntax.SqlParser.ElementContext;
import dev.sheaf.sql.internal.syntax.SqlParser.ExtractContext;
import dev.sheaf.sql.internal.syntax.SqlParser.FieldContext;
import dev.sheaf.sql.internal.syntax.SqlParser.GroupContext;
import dev.sheaf.sql.internal.syntax.SqlParser.IntervalContext;
import dev.sheaf.sql.internal.syntax.SqlParser.NameContext;
import dev.sheaf.sql.internal.syntax.SqlParser.NegationContext;
import dev.sheaf.sql.internal.syntax.SqlParser.NumberContext;
import dev.sheaf.sql.internal.syntax.SqlParser.PredicateContext;
import dev.sheaf.sql.internal.syntax.SqlParser.PrimaryContext;
import dev.sheaf.sql.internal.syntax.SqlParser.StringContext;
import dev.sheaf.sql.internal.syntax.SqlParser.SuffixCastContext;
import dev.sheaf.sql.internal.syntax.SqlParser.TypeContext;
import dev.sheaf.sql.internal.syntax.SqlParser.TypedContext;
import dev.sheaf.sql.internal.syntax.SqlParser.UnaryContext;
import dev.sheaf.sql.internal.syntax.Syntax.Cast;
import dev.sheaf.sql.internal.syntax.Syntax.Constant;
import dev.sheaf.sql.internal.syntax.Syntax.Field;
import dev.sheaf.sql.internal.syntax.Syntax.Function;
import dev.sheaf.sql.internal.syntax.Syntax.Name;
import dev.sheaf.sql.internal.syntax.Syntax.Operator;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Turns ANTLR's parse tree into a {@link Syntax}. */
final class SyntaxBuilder {
  private final String text;
  private int depth;

  SyntaxBuilder(String text) {
    this.text = text;
  }

  static ExpressionException tooDeep(Position at) {
    return at.error("The expression is nested more than " + Limits.DEPTH + " levels deep");
  }

  Syntax build(ParserRuleContext outer) {
    ParserRuleContext rule = outer;
    while (rule.getChildCount() == 1
        && !(rule instanceof PrimaryContext)
        && rule.getChild(0) instanceof ParserRuleContext only) {
      rule = only;
    }
    if (depth++ > Limits.DEPTH) {
      throw tooDeep(at(rule.start));
    }
    Syntax syntax = rule instanceof PrimaryContext primary ? primary(primary) : operation(rule);
    depth--;
    return syntax;
  }

  /** The operands among a rule's children, in order. */
  private List<Syntax> operands(ParserRuleContext rule) {
    List<Syntax> operands = new ArrayList<>();
    for (ParseTree child : rule.children) {
      if (child instanceof ParserRuleContext operand && !(child instanceof NameContext)) {
        operands.add(build(operand));
      }
    }
    return operands;
  }

  private Syntax operation(ParserRuleContext rule) {
    if (rule instanceof BinaryContext binary) {
      return new Operator(at(binary.op), upper(binary.op), operands(rule));
    } else if (rule instanceof UnaryContext unary) {
      return new Operator(at(unary.op), upper(unary.op), operands(rule));
    } else if (rule instanceof NegationContext negation) {
      return negation.predicate() == null
          ? new Operator(at(rule.start), "NOT", operands(rule))
          : predicate(build(negation.value()), negation.predicate());
    }
    Token junction = ((TerminalNode) rule.getChild(1)).getSymbol();
    return new Operator(at(junction), upper(junction), operands(rule));
  }

  private Syntax predicate(Syntax value, PredicateContext rule) {
    Position at = at(rule.kind);
    List<Syntax> operands = operands(rule);
    operands.add(0, value);
    if (rule.ESCAPE() != null) {
      operands.add(string(List.of(rule.STRING())));
    }
    String name =
        switch (rule.kind.getType()) {
          case SqlParser.NULL, SqlParser.TRUE, SqlParser.FALSE, SqlParser.UNKNOWN ->
              "IS " + upper(rule.kind);
          case SqlParser.DISTINCT -> "<=>";
          case SqlParser.RLIKE -> "RLIKE";
          default -> upper(rule.kind);
        };
    Syntax test = new Operator(at, name, operands);
    boolean negated = (rule.NOT() != null) != (rule.DISTINCT() != null);
    return negated ? new Operator(at, "NOT", List.of(test)) : test;
  }

  private Syntax primary(PrimaryContext rule) {
    Position at = at(rule.start);
    if (rule instanceof ColumnContext) {
      return new Name(at, Literals.name(rule.start.getText()));
    } else if (rule instanceof NumberContext) {
      return new Constant(at, Literals.number(rule.getText(), at));
    } else if (rule instanceof StringContext string) {
      return string(string.STRING());
    } else if (rule instanceof GroupContext group) {
      return build(group.expression());
    } else if (rule instanceof CallContext) {
      return call(rule, at);
    } else if (rule instanceof FieldContext field) {
      return new Field(at(rule.stop), build(field.primary()), Literals.name(rule.stop.getText()));
    } else if (rule instanceof ElementContext element) {
      return new Operator(at(element.value().start), "[]", operands(rule));
    } else if (rule instanceof CaseContext choice) {
      if (choice.when.size() > Limits.BRANCHES) {
        throw at.error("This CASE has more than " + Limits.BRANCHES + " branches");
      }
      return new Operator(at, choice.subject == null ? "CASE" : "CASE OF", operands(rule));
    } else if (rule instanceof CastContext cast) {
      return new Cast(at, build(cast.expression()), type(cast.type()), cast.TRY_CAST() != null);
    } else if (rule instanceof SuffixCastContext cast) {
      return new Cast(at(cast.type().start), build(cast.primary()), type(cast.type()), false);
    } else if (rule instanceof ExtractContext extract) {
      Token part = extract.WORD().getSymbol();
      Syntax name = new Constant(at(part), Literal.of(part.getText()));
      return new Function(at, "date_part", List.of(name, build(extract.value())));
    } else if (rule instanceof TypedContext) {
      return new Constant(
          at, Literals.typed(upper(rule.start), Literals.string(rule.stop.getText()), at));
    } else if (rule instanceof IntervalContext interval) {
      String amount =
          interval.STRING() != null
              ? Literals.string(interval.STRING().getText())
              : (interval.sign == null ? "" : interval.sign.getText())
                  + interval.NUMBER().getText();
      return Literals.interval(amount, upper(interval.unit), at);
    }
    return new Constant(
        at,
        switch (rule.start.getType()) {
          case SqlParser.TRUE -> Literal.TRUE;
          case SqlParser.FALSE -> Literal.FALSE;
          default -> new Literal(null, Scalar.VOID);
        });
  }

  private Syntax call(PrimaryContext rule, Position at) {
    String name = Literals.name(rule.start.getText()).toLowerCase(Locale.ROOT);
    TerminalNode from = rule.getToken(SqlParser.FROM, 0);
    if (from != null && !name.equals("substring") && !name.equals("substr")) {
      throw at(from.getSymbol()).error("Unexpected FROM: " + name + " takes commas");
    }
    return new Function(at, name, operands(rule));
  }

  private Syntax string(List<TerminalNode> pieces) {
    StringBuilder whole = new StringBuilder();
    for (TerminalNode piece : pieces) {
      whole.append(Literals.string(piece.getText()));
    }
    return new Constant(at(pieces.get(0).getSymbol()), Literal.of(whole.toString()));
  }

  private SqlType type(TypeContext rule) {
    List<String> sizes = rule.NUMBER().stream().map(TerminalNode::getText).toList();
    return Literals.type(upper(rule.start), sizes, at(rule.start));
  }

  private Position at(Token token) {
    return new Position(text, token.getStartIndex());
  }

  private static String upper(Token token) {
    return token.getText().toUpperCase(Locale.ROOT);
  }
}
