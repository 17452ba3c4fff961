package dev.sheaf.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Known answers. The comparison with Spark covers the language as a whole. */
class LanguageTest {
  enum Status {
    OPEN,
    SHIPPED
  }

  record Item(String name, int count) {}

  record Order(
      long id,
      double price,
      Integer none,
      BigDecimal total,
      LocalDate day,
      Status status,
      Item first,
      List<Item> items,
      Map<String, Long> stock) {}

  private static final Order ORDER =
      new Order(
          7,
          2.5,
          null,
          new BigDecimal("19.99"),
          LocalDate.of(2024, 2, 29),
          Status.SHIPPED,
          new Item("pen", 3),
          List.of(new Item("pen", 3), new Item("ink", 0)),
          Map.of("pen", 12L));

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '$',
      textBlock =
          """
      price * first.count > 7                                   ; true
      ID + `Price`                                              ; 9.5
      id / 2                                                    ; 3.5
      id DIV 2                                                  ; 3
      total * 2                                                 ; 39.9800000000000000
      none > 1 OR id = 7                                        ; true
      none > 1 AND id = 7                                       ; null
      none <=> NULL                                             ; true
      id NOT IN (1, NULL)                                       ; null
      id IN (1, 2, 3, 4, 5, 6, 7)                               ; true
      day + INTERVAL 1 YEAR                                     ; 2025-02-28
      day BETWEEN '2024-01-01' AND DATE '2024-02-29'            ; true
      year(day) * 100 + month(day)                              ; 202402
      TIMESTAMP '2024-01-01 01:00:00+01:00'                     ; 2024-01-01T00:00:00Z
      status IN ('SHIPPED', 'LOST')                             ; true
      status = 'LOST'                                           ; false
      lower(status) || '-' || id                                ; shipped-7
      items[1].name LIKE 'i_k'                                  ; true
      stock['pen'] + size(items)                                ; 14
      stock.ink                                                 ; null
      CASE WHEN items[1].count = 0 THEN -1 ELSE 1 / items[1].count END ; -1.0
      id = 7 OR 1 / 0 > 1                                       ; true
      upper(first.name) = 'X' OR upper(first.name) = 'PEN'      ; true
      try_cast(first.name AS INT)                               ; null
      'it''s' -- a comment                                      ; it's
      """)
  void gives(String text, String expected) {
    assertThat(String.valueOf(Both.value(text, ORDER))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '$',
      textBlock =
          """
      first.count + 2147483647      ; Overflow: 3 + 2147483647 does not fit INT
      id % items[1].count           ; Division by zero
      none > 1 AND 1 / 0 > 1        ; Division by zero
      1 / 0 > 1 AND false           ; Division by zero
      CAST(first.name AS DATE)      ; 'pen' is not a valid DATE
      items[2].name                 ; Index 2 is outside an array of 2 elements
      """)
  void fails(String text, String message) {
    assertThat(Both.failure(text, ORDER)).startsWith(message);
  }
}
