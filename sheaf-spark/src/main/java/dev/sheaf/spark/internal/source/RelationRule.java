package dev.sheaf.spark.internal.source;

import dev.sheaf.spark.internal.PrivateMembers;
import dev.sheaf.spark.internal.ScalaLists;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.PartialFunction;
import scala.collection.Seq;
import scala.runtime.AbstractPartialFunction;

/**
 * An optimiser rule for three things that a file format cannot tell Spark: that it can {@linkplain
 * FieldPruning leave out fields of structs}, that object files in {@link Subfolders} count, and
 * that a table is {@linkplain SizedRelation larger} than its files look. It changes a plan only
 * where one of those holds.
 */
final class RelationRule extends Rule<LogicalPlan> {
  private static final RelationRule RULE = new RelationRule();

  /** Reached by name, because its accessors have other types under Scala 2.12. */
  private static final String RULES = "extraOptimizations";

  private RelationRule() {}

  /** Adds the rule to a session's extra optimisations, unless they have it. */
  @SuppressWarnings("unchecked")
  static synchronized void addTo(SparkSession session) {
    PrivateMembers methods = new PrivateMembers(ExperimentalMethods.class, session.experimental());
    List<Object> rules =
        ScalaLists.toList((Seq<Object>) Objects.requireNonNull(methods.get(RULES)));
    if (!rules.contains(RULE)) {
      rules.add(RULE);
      methods.set(RULES, ScalaLists.fromList(rules));
    }
  }

  static void addToActiveSession() {
    for (Option<SparkSession> session :
        List.of(SparkSession.getActiveSession(), SparkSession.getDefaultSession())) {
      ScalaLists.toList(session.toList()).forEach(RelationRule::addTo);
    }
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    boolean joins = plan.exists(node -> node instanceof Join);
    return plan.transformDownWithSubqueries(everyNode(FieldPruning::apply))
        .transformUpWithSubqueries(everyNode(node -> withAllFiles(node, joins)));
  }

  private static LogicalPlan withAllFiles(LogicalPlan node, boolean sized) {
    HadoopFsRelation listed = filesOf(node);
    if (listed == null || !(listed.fileFormat() instanceof SheafSource)) {
      return node;
    }
    HadoopFsRelation files = Subfolders.include(listed);
    return withRelation(node, sized ? SizedRelation.of(files) : files);
  }

  private static PartialFunction<LogicalPlan, LogicalPlan> everyNode(
      UnaryOperator<LogicalPlan> change) {
    return new AbstractPartialFunction<>() {
      @Override
      public boolean isDefinedAt(LogicalPlan node) {
        return true;
      }

      @Override
      public LogicalPlan apply(LogicalPlan node) {
        return change.apply(node);
      }
    };
  }

  static @Nullable HadoopFsRelation filesOf(LogicalPlan node) {
    return node instanceof LogicalRelation table
            && table.relation() instanceof HadoopFsRelation files
        ? files
        : null;
  }

  /** Copies the node's arguments by position, because Spark 4 has one more. */
  static LogicalPlan withRelation(LogicalPlan node, HadoopFsRelation files) {
    Object[] arguments = new Object[node.productArity()];
    Arrays.setAll(arguments, i -> i == 0 ? files : node.productElement(i));
    return node.makeCopy(arguments);
  }
}
