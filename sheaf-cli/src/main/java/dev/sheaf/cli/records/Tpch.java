package dev.sheaf.cli.records;

import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.stream.StreamSupport;

/** TPC-H's generators, at scale factor 1 unless another is given. */
public final class Tpch {
  private static final Distributions DISTRIBUTIONS = Distributions.getDefaultDistributions();

  // Comments are cut from this text at random. The standard 300 MB take seconds to make, and this
  // much is still far more than any compressor's window.
  private static final TextPool TEXT = new TextPool(16 << 20, DISTRIBUTIONS);

  private Tpch() {}

  /** The first {@code count} line items, as {@link LineItem}s. */
  public static RecordSource lineItems(int count) {
    return RecordSource.of(
        StreamSupport.stream(lineItemRows().spliterator(), false).limit(count).toList(),
        LineItem::new);
  }

  /** The {@code lineitem} table, sorted by order key. */
  public static Iterable<io.trino.tpch.LineItem> lineItemRows() {
    return rows(TpchTable.LINE_ITEM, 1);
  }

  /** The {@code orders} table, sorted by order key. */
  public static Iterable<io.trino.tpch.Order> orderRows() {
    return rows(TpchTable.ORDERS, 1);
  }

  /** As {@link TpchTable#createGenerator}, which would make the standard text. */
  @SuppressWarnings("unchecked")
  static <E extends TpchEntity> Iterable<E> rows(TpchTable<E> table, double scale) {
    Iterable<?> rows =
        switch (table.getTableName()) {
          case "lineitem" -> new LineItemGenerator(scale, 1, 1, DISTRIBUTIONS, TEXT);
          case "orders" -> new OrderGenerator(scale, 1, 1, DISTRIBUTIONS, TEXT);
          case "customer" -> new CustomerGenerator(scale, 1, 1, DISTRIBUTIONS, TEXT);
          case "part" -> new PartGenerator(scale, 1, 1, DISTRIBUTIONS, TEXT);
          case "partsupp" -> new PartSupplierGenerator(scale, 1, 1, TEXT);
          case "supplier" -> new SupplierGenerator(scale, 1, 1, DISTRIBUTIONS, TEXT);
          case "nation" -> new NationGenerator(DISTRIBUTIONS, TEXT);
          case "region" -> new RegionGenerator(DISTRIBUTIONS, TEXT);
          default -> throw new IllegalArgumentException(table.getTableName());
        };
    return (Iterable<E>) rows;
  }
}
