package dev.sheaf.cli.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

class DigestTest {
  @Test
  void equalContentInOtherObjectsAndOrderHasTheSameDigest() {
    Object[] one = {row(new byte[] {1}, row("a")), map("x", 1, "y", 2)};
    Object[] other = {map("y", 2, "x", 1), row(new byte[] {1}, row(RecordSource.fresh("a")))};

    assertThat(Digest.ofAll(one)).isEqualTo(Digest.ofAll(other));
  }

  @Test
  void anyDifferenceChangesTheDigest() {
    Stream<Object> values =
        Stream.of(
            null,
            0,
            0L,
            0.0,
            -0.0,
            0f,
            "",
            "Aa",
            "BB",
            new byte[] {1, 2},
            new byte[] {2, 1},
            new BigDecimal("1.0"),
            new BigDecimal("1.00"),
            Timestamp.valueOf("2020-01-01 00:00:00.000001"),
            Timestamp.valueOf("2020-01-01 00:00:00.000002"),
            row(1, 2),
            row(2, 1),
            row(row(1), 2),
            new ArrayList<>(List.of(1, 2)),
            new ArrayList<>(List.of(2, 1)),
            map("x", 1, "y", 2),
            map("x", 2, "y", 1));

    assertThat(values.map(value -> Digest.of(row(new Object[] {value})))).doesNotHaveDuplicates();
  }

  @Test
  void repeatedRecordsDoNotCancel() {
    assertThat(Digest.ofAll(new Object[] {"a", "a", "b"}))
        .isNotEqualTo(Digest.ofAll(new Object[] {"c", "c", "b"}));
  }

  private static Row row(Object... values) {
    return RowFactory.create(values);
  }

  private static Map<String, Integer> map(String k1, int v1, String k2, int v2) {
    Map<String, Integer> map = new LinkedHashMap<>();
    map.put(k1, v1);
    map.put(k2, v2);
    return map;
  }
}
