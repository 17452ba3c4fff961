package dev.sheaf.cli.input;

import static java.util.stream.Collectors.joining;

import dev.sheaf.cli.records.LineItem;
import dev.sheaf.cli.records.RecordSource;
import dev.sheaf.cli.records.Tpch;
import java.util.Arrays;
import java.util.List;

/**
 * Records, and what to tell the user about them.
 *
 * @param origin where they came from
 * @param schema their fields, as lines of a tree
 * @param notes choices made in reading them
 * @param source the records
 * @param repeats how many times over they make up the budget's workload
 */
public record Input(
    String origin, String schema, List<String> notes, RecordSource source, int repeats) {

  /** Generates as many TPC-H line items as the budget allows. */
  public static Input lineItems(Budget budget) {
    return new Input(
        "TPC-H lineitem, generated",
        Arrays.stream(LineItem.class.getFields())
            .map(field -> " |-- " + field.getName() + ": " + field.getType().getSimpleName() + "\n")
            .collect(joining("", "root\n", "")),
        List.of("Records are instances of an ordinary class, which is not registered with Kryo."),
        Tpch.lineItems(budget.records(Tpch.lineItems(Budget.SAMPLE))),
        1);
  }
}
