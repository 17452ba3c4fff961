package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.SheafSerializer;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.SparkApp;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import scala.Tuple2;

/** Spark's own traffic needs no registration. */
class StrictRegistrationIT {
  @RegisterExtension
  static final SparkApp APP =
      new SparkApp()
          .with("spark.sheaf.registrationRequired", true)
          .with("spark.sheaf.classesToRegister", "dev.sheaf.spark.support.*");

  record Unlisted(int number) {}

  @Test
  void jobsRun() {
    assertThat(SparkEnv.get().serializer()).isInstanceOf(SheafSerializer.class);
    assertThat(
            APP.orders(100)
                .mapToPair(order -> new Tuple2<>(order.hashCode() % 3, order))
                .groupByKey(2)
                .flatMap(pair -> pair._2().iterator())
                .collect())
        .containsExactlyInAnyOrderElementsOf(Order.first(100));
    assertThat(APP.sql().range(10).join(APP.sql().range(5), "id").collectAsList()).hasSize(5);
  }

  @Test
  void anUnlistedClassFailsTheJobByName() {
    assertThatThrownBy(() -> APP.orders(4).map(order -> new Unlisted(1)).collect())
        .hasMessageContainingAll("not registered", Unlisted.class.getName());
  }
}
