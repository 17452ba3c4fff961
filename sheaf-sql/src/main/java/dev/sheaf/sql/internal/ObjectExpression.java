package dev.sheaf.sql.internal;

import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.sql.Expression;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.interpret.TreeInterpreter;
import dev.sheaf.sql.internal.object.ClassSchema;
import dev.sheaf.sql.internal.object.Shortcuts;
import dev.sheaf.sql.internal.optimise.Optimiser;
import dev.sheaf.sql.internal.resolve.Resolver;
import dev.sheaf.sql.internal.scan.ColumnFilter;
import dev.sheaf.sql.internal.syntax.Syntax;
import dev.sheaf.sql.internal.syntax.SyntaxParser;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Trees;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;

/**
 * An expression on Java objects. This class interprets it. A compiled one is a generated subclass,
 * so that a caller reaches its code by one call, as with a lambda.
 */
public class ObjectExpression<T> implements Expression<T>, ScanFilter.Factory {
  private static final long serialVersionUID = 1;

  private final transient Source source;
  private final transient Node tree;
  private transient volatile @Nullable ColumnFilter onColumns;

  /** The serialized form. It holds only the text, since each JVM generates its own code. */
  public record Source(String text, Class<?> rowClass, boolean compiled) implements Serializable {
    private Object readResolve() {
      return compiled ? compile(text, rowClass) : interpret(text, rowClass);
    }

    private Node resolve() {
      Syntax syntax = SyntaxParser.parse(text);
      Node tree = Resolver.resolve(syntax, ClassSchema.of(rowClass).row());
      if (!tree.type().isAtomic()) {
        throw syntax.at().error("The result must be a single value, not " + tree.type());
      }
      return Optimiser.optimise(tree);
    }
  }

  protected ObjectExpression(Source source, Node tree) {
    this.source = source;
    this.tree = tree;
  }

  public static <T> Expression<T> interpret(String text, Class<T> rowClass) {
    Source source = new Source(text, rowClass, false);
    return new ObjectExpression<>(source, source.resolve());
  }

  @SuppressWarnings("unchecked")
  public static <T> Expression<T> compile(String text, Class<T> rowClass) {
    Source source = new Source(text, rowClass, true);
    Node tree = source.resolve();
    Node steps = Shortcuts.apply(Trees.expandColumns(tree, false), ClassSchema.of(rowClass));
    try {
      return (Expression<T>) ExpressionCompiler.generate(steps).instantiate(source, tree);
    } catch (ClassTooLargeException e) {
      throw new ExpressionException(
          "The expression has more constants than one class can hold. Expression.interpret takes it");
    }
  }

  @Override
  public @Nullable Object evaluate(@Nullable T row) {
    return tree.type().toResult(TreeInterpreter.evaluate(tree, TreeInterpreter.Row.of(row)));
  }

  @Override
  public boolean test(@Nullable T row) {
    checkBoolean();
    return TreeInterpreter.test(tree, TreeInterpreter.Row.of(row));
  }

  private void checkBoolean() {
    if (tree.type() != Scalar.BOOLEAN && tree.type() != Scalar.VOID) {
      throw new ExpressionException(
          "Only a BOOLEAN can be tested, and this is " + tree.type() + ": " + this);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // A scan has checked the record's class.
  public final ScanFilter newScanFilter() {
    checkBoolean();
    ColumnFilter filter = onColumns;
    if (filter == null) {
      filter = new ColumnFilter(tree);
      onColumns = filter;
    }
    return filter.newScanFilter(record -> test((T) record));
  }

  @Override
  public final String type() {
    return tree.type().toString();
  }

  /** The text. */
  @Override
  public final String toString() {
    return source.text;
  }

  protected final Object writeReplace() {
    return source;
  }
}
