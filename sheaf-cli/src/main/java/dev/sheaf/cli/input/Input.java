package dev.sheaf.cli.input;

import static java.util.stream.Collectors.joining;

import dev.sheaf.cli.records.LineItem;
import dev.sheaf.cli.records.RecordSource;
import dev.sheaf.cli.records.RowTable;
import dev.sheaf.cli.records.Tpch;
import dev.sheaf.cli.records.TpchTables;
import io.trino.tpch.TpchTable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Records, and what to tell the user about them.
 *
 * @param origin where they came from
 * @param schema their fields, as lines of a tree
 * @param notes choices made in reading them
 * @param source the records
 * @param table builds the same data as the rows of a DataFrame
 * @param repeats how many times over they make up the budget's workload
 */
public record Input(
    String origin,
    String schema,
    List<String> notes,
    RecordSource source,
    Supplier<RowTable> table,
    int repeats) {

  /** Generates as many TPC-H line items as the budget allows. */
  public static Input lineItems(HeapBudget budget) {
    int records = budget.records(Tpch.lineItems(HeapBudget.SAMPLE));
    return new Input(
        "TPC-H lineitem, generated",
        Arrays.stream(LineItem.class.getFields())
            .map(field -> " |-- " + field.getName() + ": " + field.getType().getSimpleName() + "\n")
            .collect(joining("", "root\n", "")),
        List.of("Records are instances of an ordinary class, which is not registered with Kryo."),
        Tpch.lineItems(records),
        () -> TpchTables.generate(TpchTable.LINE_ITEM, 1, records),
        1);
  }
}
