package dev.sheaf.stream;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An ordinary record, for tests that are about the stream around it. */
record Sale(long id, String shop, double price, List<Object> tags) {
  static List<Sale> range(int from, int to) {
    return IntStream.range(from, to).mapToObj(Sale::numbered).toList();
  }

  static Sale numbered(int n) {
    List<Object> tags = new ArrayList<>(List.<Object>of("tag", n).subList(0, n % 3));
    return new Sale(n, "shop " + n % 5, n * 37 % 1_000 / 100.0, tags);
  }
}
