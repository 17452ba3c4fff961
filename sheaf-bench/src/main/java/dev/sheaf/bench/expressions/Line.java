package dev.sheaf.bench.expressions;

import static dev.sheaf.cli.records.RecordSource.fresh;

import dev.sheaf.cli.records.Tpch;
import io.trino.tpch.LineItem;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A TPC-H line item in the types that applications use, with a part and a few made-up fields. */
public record Line(
    long orderKey,
    long partKey,
    int quantity,
    double price,
    double discount,
    double tax,
    BigDecimal exactPrice,
    BigDecimal exactDiscount,
    LocalDate shipDate,
    LocalDate commitDate,
    LocalDate receiptDate,
    Instant scannedAt,
    Flag returnFlag,
    String shipMode,
    String shipInstruct,
    String comment,
    @Nullable Integer rating,
    Part part,
    List<String> tags,
    Map<String, Integer> stock) {

  /** The same columns, for Spark. */
  static final String SCHEMA =
      """
      orderKey BIGINT, partKey BIGINT, quantity INT, price DOUBLE, discount DOUBLE, tax DOUBLE,
      exactPrice DECIMAL(38,18), exactDiscount DECIMAL(38,18), shipDate DATE, commitDate DATE,
      receiptDate DATE, scannedAt TIMESTAMP, returnFlag STRING, shipMode STRING, shipInstruct STRING,
      comment STRING, rating INT, part STRUCT<brand: STRING, container: STRING, size: INT>,
      tags ARRAY<STRING>, stock MAP<STRING, INT>
      """;

  /** Returned, accepted, or not yet received. */
  public enum Flag {
    R,
    A,
    N
  }

  /** What TPC-H's query 19 joins to a line item. */
  public record Part(String brand, String container, int size) {}

  private static final List<String> SIZES = List.of("SM", "MED", "LG");
  private static final List<String> CONTAINERS =
      List.of("CASE", "BOX", "PACK", "PKG", "BAG", "JAR");

  public static Line[] first(int count) {
    Random random = new Random(1);
    return StreamSupport.stream(Tpch.lineItemRows().spliterator(), false)
        .limit(count)
        .map(row -> of(row, random))
        .toArray(Line[]::new);
  }

  private static Line of(LineItem row, Random random) {
    return new Line(
        row.getOrderKey(),
        row.getPartKey(),
        (int) row.getQuantity(),
        row.getExtendedPrice(),
        row.getDiscount(),
        row.getTax(),
        BigDecimal.valueOf(row.getExtendedPriceInCents(), 2),
        BigDecimal.valueOf(row.getDiscountPercent(), 2),
        LocalDate.ofEpochDay(row.getShipDate()),
        LocalDate.ofEpochDay(row.getCommitDate()),
        LocalDate.ofEpochDay(row.getReceiptDate()),
        Instant.ofEpochMilli(row.getShipDate() * 86_400_000L + random.nextInt(86_400_000)),
        Flag.valueOf(row.getReturnFlag()),
        fresh(row.getShipMode()),
        fresh(row.getShipInstructions()),
        fresh(row.getComment()),
        random.nextInt(4) == 0 ? null : 1 + random.nextInt(5),
        new Part(
            "Brand#" + (1 + random.nextInt(5)) + (1 + random.nextInt(5)),
            SIZES.get(random.nextInt(SIZES.size()))
                + " "
                + CONTAINERS.get(random.nextInt(CONTAINERS.size())),
            1 + random.nextInt(50)),
        List.of(row.getComment().split(" ", 3)),
        new HashMap<>(Map.of("east", random.nextInt(100), "west", random.nextInt(100))));
  }
}
