package dev.sheaf.bench.scans;

import dev.sheaf.bench.expressions.Line;
import dev.sheaf.bench.shapes.AccountEvent;
import dev.sheaf.bench.shapes.Order;
import dev.sheaf.bench.shapes.PageView;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.cli.records.LineItem;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Records of one class, and filters that each keep about 1% of them, spread over the whole file.
 */
public record RareRecords(
    String name, Class<?> type, IntFunction<Object[]> records, List<String> filters) {

  public static List<RareRecords> all() {
    return List.of(
        of(
            RecordShape.LINEITEM,
            LineItem.class,
            "extendedPrice < 1400",
            "shipMode = 'AIR' AND quantity < 4",
            "comment LIKE 'furious%'"),
        of(
            RecordShape.ORDERS,
            Order.class,
            "totalPrice > 370000",
            "items[0].quantity = 1 AND status = 'F'"),
        of(RecordShape.PAGEVIEWS, PageView.class, "session LIKE 'a%' AND time % 6 = 0"),
        of(RecordShape.SUBCLASSES, AccountEvent.class, "account % 100 = 7"),
        new RareRecords(
            "nested lineitem",
            Line.class,
            Line::first,
            List.of(
                "shipDate >= DATE '1994-01-01' AND shipDate < DATE '1994-07-01' AND discount BETWEEN 0.05 AND 0.07 AND quantity < 24",
                "part.brand = 'Brand#12' AND returnFlag = 'R'",
                "exactPrice < 1400",
                "stock['east'] = 7")));
  }

  private static RareRecords of(RecordShape shape, Class<?> type, String... filters) {
    return new RareRecords(
        shape.toString(), type, count -> shape.source(count).build(0, count), List.of(filters));
  }
}
