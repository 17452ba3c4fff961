package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.ChildJvm;
import dev.sheaf.spark.support.Executors;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.sql.Expression;
import org.apache.spark.broadcast.Broadcast;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two executors in their own JVMs, which share nothing with the driver or each other but bytes. */
class ClusterIT extends ClusterContract {
  private static final SparkApp spark = prepared(new SparkApp());

  @RegisterExtension static final Executors executors = new Executors(spark);

  ClusterIT() {
    super(spark);
  }

  @Test
  void tasksRunInTheOtherJvms() {
    assertThat(spark.orders(8).map(order -> ProcessHandle.current().pid()).collect())
        .hasSize(8)
        .isSubsetOf(executors.running().stream().map(ChildJvm::pid).toList());
  }

  @Test
  void aCompiledExpressionRunsOnTheExecutors() {
    Expression<Order> dear = Expression.compile("price > 50 AND note IS NOT NULL", Order.class);
    Broadcast<Expression<Order>> label =
        spark
            .context()
            .broadcast(Expression.compile("upper(customer) || ' ' || year(day)", Order.class));

    assertThat(spark.orders(1_000).filter(dear::test).map(o -> label.value().evaluate(o)).collect())
        .isNotEmpty()
        .isEqualTo(
            Order.first(1_000).stream()
                .filter(o -> o.price() > 50 && o.note() != null)
                .map(o -> "CUSTOMER-" + o.id() % Order.CUSTOMERS + " " + o.day().getYear())
                .toList());
    assertThat(spark.orders(4).map(o -> dear.getClass().isHidden()).collect()).containsOnly(true);
  }
}
