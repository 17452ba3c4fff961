package dev.sheaf.sql.internal.syntax;

import dev.sheaf.sql.ExpressionException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.Interval;

/** Turns text into syntax trees, or fails at the first error. */
public final class SyntaxParser {
  /**
   * One item of a select list.
   *
   * @param name its alias; without one, a column's or field's name, or else its text
   */
  public record Selected(String name, Syntax syntax) {}

  private SyntaxParser() {}

  public static Syntax parse(String text) {
    return new SyntaxBuilder(text).build(parser(text).single().expression());
  }

  /** Parses a list such as {@code a, b + 1 AS c}. */
  public static List<Selected> parseSelectList(String text) {
    List<Selected> items = new ArrayList<>();
    for (SqlParser.SelectedContext item : parser(text).selectList().selected()) {
      Syntax syntax = new SyntaxBuilder(text).build(item.expression());
      items.add(new Selected(name(item, syntax), syntax));
    }
    return items;
  }

  private static String name(SqlParser.SelectedContext item, Syntax syntax) {
    if (item.name() != null) {
      return Literals.name(item.name().getText());
    } else if (syntax instanceof Syntax.Name column) {
      return column.label();
    } else if (syntax instanceof Syntax.Field field) {
      return field.name();
    }
    Interval span = Interval.of(item.start.getStartIndex(), item.stop.getStopIndex());
    return item.start.getInputStream().getText(span);
  }

  private static SqlParser parser(String text) {
    if (text.length() > Limits.LENGTH) {
      throw new ExpressionException(
          "The expression has " + text.length() + " characters, and the limit is " + Limits.LENGTH);
    }
    SqlParser parser = new BoundedParser(text);
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    parser.removeErrorListeners();
    parser.addErrorListener(
        new BaseErrorListener() {
          @Override
          public void syntaxError(
              Recognizer<?, ?> by,
              Object symbol,
              int line,
              int column,
              String message,
              RecognitionException e) {
            Token token = (Token) symbol;
            throw new Position(text, token.getStartIndex()).error(problem(token));
          }
        });
    return parser;
  }

  private static String problem(Token token) {
    if (token.getType() == Token.EOF) {
      return token.getTokenIndex() == 0
          ? "The expression is empty"
          : "The expression ends too soon";
    }
    String text = token.getText();
    return switch (text) {
      case "'", "\"", "`" -> "This quote is never closed";
      case "\u2018", "\u2019", "\u201c", "\u201d" ->
          "Unexpected curly quote: strings take straight ones";
      case "&" -> "Unexpected &: conditions are joined by AND";
      default -> "Unexpected " + (text.length() > 40 ? text.substring(0, 40) + "..." : text);
    };
  }

  /** Refuses deep nesting before it can exhaust the stack. */
  private static final class BoundedParser extends SqlParser {
    private final String text;
    private int depth;

    BoundedParser(String text) {
      super(new CommonTokenStream(new SqlLexer(CharStreams.fromString(text))));
      this.text = text;
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
      super.enterRule(context, state, rule);
      if (rule == RULE_negation) {
        descend();
      }
    }

    @Override
    public void exitRule() {
      depth -= _ctx.getRuleIndex() == RULE_negation ? 1 : 0;
      super.exitRule();
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
      super.enterRecursionRule(context, state, rule, precedence);
      descend();
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
      depth--;
      super.unrollRecursionContexts(parent);
    }

    /**
     * Counts nested grammar rules, at most three a level. {@link SyntaxBuilder} checks the exact
     * depth.
     */
    private void descend() {
      if (++depth > 3 * (Limits.DEPTH + 1)) {
        throw SyntaxBuilder.tooDeep(new Position(text, getCurrentToken().getStartIndex()));
      }
    }
  }
}
