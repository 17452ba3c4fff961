package dev.sheaf.spark.expressions;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionDef;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateSafeProjection;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.Decimal;
import scala.Function1;
import scala.jdk.javaapi.CollectionConverters;

/**
 * An expression as Spark parses, analyses and evaluates it. Spark's optimiser is left out, because
 * it moves and drops errors, differently from one query to the next.
 */
record Catalyst(Expression bound) {
  static Dataset<Row> table(SparkSession spark, List<Sample> samples) {
    return spark.createDataFrame(samples.stream().map(Sample::row).toList(), Sample.SCHEMA);
  }

  static Catalyst analyse(Dataset<Row> table, String text) {
    Project project = (Project) table.selectExpr(text).queryExecution().analyzed();
    return new Catalyst(runnable((Expression) project.projectList().head(), new HashMap<>()));
  }

  /** Binds the columns, and expands the expressions that have no evaluation of their own. */
  private static Expression runnable(Expression expression, Map<Object, Expression> definitions) {
    if (expression instanceof AttributeReference column) {
      return new BoundReference(
          Sample.SCHEMA.fieldIndex(column.name().toLowerCase(Locale.ROOT)),
          column.dataType(),
          true);
    } else if (expression instanceof RuntimeReplaceable replaceable) {
      return runnable(replaceable.replacement(), definitions);
    } else if (expression instanceof CommonExpressionRef reference) {
      return definitions.get(reference.id());
    } else if (expression instanceof With with) {
      for (CommonExpressionDef definition : CollectionConverters.asJava(with.defs())) {
        definitions.put(definition.id(), runnable(definition.child(), definitions));
      }
      return runnable(with.child(), definitions);
    }
    return expression.mapChildren(child -> runnable(child, definitions));
  }

  static InternalRow internal(Sample sample) {
    return (InternalRow)
        CatalystTypeConverters.createToCatalystConverter(Sample.SCHEMA).apply(sample.row());
  }

  /**
   * Whether Spark negates a decimal of over 34 digits for a row. It rounds those; Sheaf does not.
   */
  boolean negatesWrongly(InternalRow row) {
    return bound.exists(
        node -> {
          if (!(node instanceof UnaryMinus || node instanceof Abs)) {
            return false;
          }
          try {
            return node.children().head().eval(row) instanceof Decimal value
                && value.toJavaBigDecimal().stripTrailingZeros().precision() > 34;
          } catch (Exception e) {
            return false;
          }
        });
  }

  String type() {
    return bound.dataType().sql();
  }

  /** Spark's generated code, which queries run. Its interpreter differs in a few errors. */
  @SuppressWarnings("unchecked")
  Function<InternalRow, Object> generate() {
    Function1<InternalRow, InternalRow> code =
        (Function1<InternalRow, InternalRow>)
            GenerateSafeProjection.generate(CollectionConverters.asScala(List.of(bound)).toList());
    return row ->
        CatalystTypeConverters.convertToScala(
            code.apply(row).get(0, bound.dataType()), bound.dataType());
  }
}
