package dev.sheaf.bench.shapes;

import static dev.sheaf.cli.records.RecordSource.fresh;

import dev.sheaf.cli.records.LineItem;
import dev.sheaf.cli.records.RecordSource;
import dev.sheaf.cli.records.Tpch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A TPC-H order that holds its one to seven line items. */
public final class Order implements Serializable {
  public final long orderKey;
  public final long customerKey;
  public final char status;
  public final double totalPrice;
  public final int orderDate;
  public final String priority;
  public final String clerk;
  public final int shipPriority;
  public final String comment;
  public final List<LineItem> items;

  private record Rows(io.trino.tpch.Order order, List<io.trino.tpch.LineItem> items) {}

  private Order(Rows rows) {
    io.trino.tpch.Order row = rows.order();
    orderKey = row.getOrderKey();
    customerKey = row.getCustomerKey();
    status = row.getOrderStatus();
    totalPrice = row.getTotalPrice();
    orderDate = row.getOrderDate();
    priority = fresh(row.getOrderPriority());
    clerk = fresh(row.getClerk());
    shipPriority = row.getShipPriority();
    comment = fresh(row.getComment());
    items = new ArrayList<>(rows.items().size());
    for (io.trino.tpch.LineItem item : rows.items()) {
      items.add(new LineItem(item));
    }
  }

  static RecordSource source(int count) {
    List<Rows> joined = new ArrayList<>();
    Iterator<io.trino.tpch.Order> orders = Tpch.orderRows().iterator();
    for (io.trino.tpch.LineItem item : Tpch.lineItemRows()) {
      if (item.getLineNumber() == 1) {
        if (joined.size() == count) {
          break;
        }
        joined.add(new Rows(orders.next(), new ArrayList<>()));
      }
      joined.get(joined.size() - 1).items().add(item);
    }
    return RecordSource.of(joined, Order::new);
  }
}
