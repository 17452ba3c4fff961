package example;

import dev.sheaf.spark.SheafFiles;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** Saves objects to a new folder, and filters them as objects and with Spark SQL. */
public final class Orders {
  record Order(long id, String customer, double price) {}

  private Orders() {}

  public static void main(String[] args) {
    String folder = args[0];
    SparkSession spark = SparkSession.builder().appName("orders").getOrCreate();
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());

    JavaRDD<Order> orders =
        context
            .parallelize(IntStream.range(0, 100_000).boxed().toList())
            .map(id -> new Order(id, "customer-" + id % 1000, id / 100.0));
    SheafFiles.save(orders, folder);

    String filter = "price > 980 AND customer = 'customer-7'";
    System.out.println(
        SheafFiles.read(context, folder, Order.class, filter).map(Order::id).collect());
    spark.read().format("sheaf").load(folder).where(filter).show();
    spark.stop();
  }
}
