package example;

import dev.sheaf.RecordReader;
import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.sql.Expression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** Sheaf without Spark: a value, a copy, a stream, and a filter on that stream. */
public final class Library {
  record Order(long id, String customer, double price, List<String> items) {}

  private Library() {}

  public static void main(String[] args) {
    Sheaf sheaf = Sheaf.create();
    Order order = new Order(1, "Ada", 9.5, List.of("tea"));
    System.out.println(sheaf.deserialize(sheaf.serialize(order), Order.class));
    System.out.println(sheaf.copy(order).equals(order));

    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (RecordWriter<Order> writer = sheaf.writer(out)) {
      for (int id = 0; id < 10_000; id++) {
        writer.write(new Order(id, "customer-" + id % 100, id / 10.0, List.of("tea", "milk")));
      }
    }

    Expression<Order> dear = Expression.compile("price > 990 AND customer LIKE '%-7'", Order.class);
    ByteArrayInputStream in = new ByteArrayInputStream(out.toByteArray());
    try (RecordReader<Order> reader = sheaf.reader(in, Order.class, dear)) {
      reader.forEach(System.out::println);
    }
  }
}
