package dev.sheaf.spark.support;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.LongStream;

/** An everyday record whose fields all follow from its id, so any JVM can check a copy. */
public record Order(long id, String customer, double price, LocalDate day, String note)
    implements Serializable {

  public static final int CUSTOMERS = 37;

  public static Order of(long id) {
    return new Order(
        id,
        "customer-" + id % CUSTOMERS,
        id * 31 % 10_000 / 100.0,
        LocalDate.ofEpochDay(19_000 + id % 365),
        id % 7 == 0 ? null : Long.toHexString(id * 0x9E3779B97F4A7C15L));
  }

  /** The orders with ids from 0 to {@code count - 1}. */
  public static List<Order> first(int count) {
    return LongStream.range(0, count).mapToObj(Order::of).toList();
  }

  public boolean isIntact() {
    return equals(of(id));
  }
}
