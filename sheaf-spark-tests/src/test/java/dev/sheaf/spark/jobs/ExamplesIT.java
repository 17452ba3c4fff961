package dev.sheaf.spark.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.ChildJvm;
import dev.sheaf.spark.support.SparkApp;
import example.Library;
import example.Orders;
import example.Visits;
import java.nio.file.Path;
import org.apache.spark.deploy.SparkSubmit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The programs in {@code examples}, each in a JVM of its own. */
class ExamplesIT {
  @TempDir Path folder;

  private String submit(Class<?> main) throws Exception {
    return ChildJvm.run(
        folder,
        "1g",
        SparkSubmit.class,
        "--master=local[2]",
        "--conf=spark.plugins=" + SparkApp.PLUGIN,
        "--conf=spark.driver.host=127.0.0.1",
        "--conf=spark.driver.bindAddress=127.0.0.1",
        "--conf=spark.ui.enabled=false",
        "--class=" + main.getName(),
        "spark-internal",
        folder.resolve("saved").toString());
  }

  @Test
  void theLibrary() throws Exception {
    assertThat(ChildJvm.run(folder, "128m", Library.class).lines())
        .containsExactly(
            "Order[id=1, customer=Ada, price=9.5, items=[tea]]",
            "true",
            "Order[id=9907, customer=customer-7, price=990.7, items=[tea, milk]]");
  }

  @Test
  void java() throws Exception {
    assertThat(submit(Orders.class))
        .contains("[98007, 99007]", "|98007|customer-7|980.07|\n|99007|customer-7|990.07|\n+");
  }

  @Test
  void scala() throws Exception {
    assertThat(submit(Visits.class))
        .contains("serializer on, codec on", "|  search|   25|", "|    NULL|   75|");
  }
}
