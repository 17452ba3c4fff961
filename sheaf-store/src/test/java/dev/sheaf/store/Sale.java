package dev.sheaf.store;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** An everyday record whose fields all follow from its id. */
record Sale(long id, String shop, double price, LocalDate day, String note)
    implements Serializable {
  static Sale of(long id) {
    return new Sale(
        id,
        "shop-" + id % 37,
        id * 31 % 10_000 / 100.0,
        LocalDate.ofEpochDay(19_000 + id % 365),
        id % 7 == 0 ? null : Long.toHexString(id * 0x9E3779B97F4A7C15L));
  }

  static List<Sale> first(int count) {
    return LongStream.range(0, count).mapToObj(Sale::of).toList();
  }

  static <T> List<T> drain(Iterable<T> values) {
    List<T> list = new ArrayList<>();
    values.forEach(list::add);
    return list;
  }
}
