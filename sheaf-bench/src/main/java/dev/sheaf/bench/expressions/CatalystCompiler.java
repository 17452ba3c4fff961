package dev.sheaf.bench.expressions;

import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAlias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.optimizer.RewriteWithExpression;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Spark's shortest way from text to generated code: of its optimiser, only two rules that code
 * needs.
 */
public final class CatalystCompiler {
  private final SparkSession session;
  private final LogicalPlan table;

  public CatalystCompiler(SparkSession session) {
    this.session = session;
    table =
        session
            .createDataFrame(List.<Row>of(), StructType.fromDDL(Line.SCHEMA))
            .queryExecution()
            .analyzed();
  }

  public Object compile(String text) {
    Expression parsed;
    try {
      parsed = session.sessionState().sqlParser().parseExpression(text);
    } catch (ParseException e) {
      throw new IllegalArgumentException(e);
    }
    List<NamedExpression> selected = List.of(new UnresolvedAlias(parsed, Option.empty()));
    LogicalPlan plan = new Project(CollectionConverters.asScala(selected).toList(), table);
    plan =
        session
            .sessionState()
            .analyzer()
            .executeAndCheck(plan, new QueryPlanningTracker(Option.empty()));
    plan = RewriteWithExpression.apply(ReplaceExpressions.apply(plan));
    return GenerateUnsafeProjection.generate(plan.expressions(), table.output());
  }
}
