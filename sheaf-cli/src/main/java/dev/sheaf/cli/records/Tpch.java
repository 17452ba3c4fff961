package dev.sheaf.cli.records;

import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.TextPool;
import java.util.stream.StreamSupport;

/** TPC-H's tables at scale factor 1. */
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
    return new LineItemGenerator(1, 1, 1, DISTRIBUTIONS, TEXT);
  }

  /** The {@code orders} table, sorted by order key. */
  public static Iterable<io.trino.tpch.Order> orderRows() {
    return new OrderGenerator(1, 1, 1, DISTRIBUTIONS, TEXT);
  }
}
