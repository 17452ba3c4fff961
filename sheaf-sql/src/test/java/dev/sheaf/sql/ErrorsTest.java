package dev.sheaf.sql;

import static dev.sheaf.sql.Both.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
  @SuppressWarnings("InconsistentCapitalization")
  record Sale(
      double price,
      int quantity,
      LocalDate shipDate,
      String name,
      List<String> tags,
      int key,
      int KEY) {}

  @Test
  void aCaretShowsThePlace() {
    assertThat(refusal("price > 1 AND\r\n\t'😀' = quantty", Sale.class))
        .isEqualTo(
            "Sale has no field quantty. The nearest is quantity (line 2, position 8)\n   '😀' = quantty\n         ^");
  }

  @Test
  void aLongLineIsCutAroundThePlace() {
    String message =
        refusal("price > 1 OR ".repeat(100) + "# OR price > 1".repeat(100), Sale.class);

    List<String> lines = message.lines().toList();
    assertThat(lines.get(0)).isEqualTo("Unexpected # (position 1301)");
    assertThat(lines.get(1)).hasSizeLessThan(120);
    assertThat(lines.get(1).charAt(lines.get(2).indexOf('^'))).isEqualTo('#');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '$',
      textBlock =
          """
      $ $                          ; The expression is empty
      price >                      ; The expression ends too soon (position 8)
      (price > 1                   ; The expression ends too soon
      name = 'pen                  ; This quote is never closed (position 8)
      name = ‘pen’                 ; Unexpected curly quote
      price > 1,5                  ; Unexpected , (position 10)
      price > 1 && key = 1         ; Unexpected &: conditions are joined by AND
      shipDate > 5                 ; > cannot combine DATE with INT (position 10)
      price > 1 AND quantity       ; AND needs BOOLEAN here, not INT (position 15)
      year(price)                  ; year needs DATE here, not DOUBLE (position 6)
      if(true, tags, 1)            ; if cannot take ARRAY<STRING>
      ship_date IS NULL            ; Sale has no field ship_date. The nearest is shipDate
      Key = 1                      ; Key could be key or KEY
      lenght(name)                 ; There is no function lenght. The nearest is length
      reflect('java.lang.Math')    ; There is no function reflect
      name.length()                ; Unexpected (
      substring(name)              ; substring takes 2 or 3 arguments, not 1
      round(price, quantity)       ; Argument 2 of round must be a valid constant
      DATE '2023-02-29'            ; '2023-02-29' is not a valid DATE
      CAST(shipDate AS INT)        ; Cannot cast DATE to INT
      CAST(price AS DECIMAL(39))   ; A DECIMAL has a precision of 1 to 38
      CAST(price AS MONEY)         ; Unknown type
      128Y                         ; The number 128Y does not fit its type
      1E999999999BD                ; This number has more than 38 digits
      shipDate - shipDate          ; The difference would be an INTERVAL. Use datediff
      """)
  void refuses(String text, String message) {
    assertThat(refusal(text, Sale.class)).startsWith(message);
  }

  @Test
  void onlyABooleanCanBeTested() {
    assertThatThrownBy(() -> Expression.compile("price", Sale.class).test(null))
        .isInstanceOf(ExpressionException.class)
        .hasMessageContaining("this is DOUBLE");
  }

  @Test
  void anyTextIsTakenOrRefusedWithAPosition() {
    String[] words =
        ("price quantity name tags shipDate ( ) ( ) [ ] , . + - * || = < :: 1 0 1.5 1e9 'a' ' ` \\ \ud800 NULL NOT AND OR IN IS"
                + " LIKE ESCAPE BETWEEN CASE WHEN THEN ELSE END CAST AS INT DATE INTERVAL DAY FROM coalesce( round( size( /* --")
            .split(" ", -1);
    Sale row = new Sale(1, 2, LocalDate.EPOCH, "a", List.of("b"), 3, 4);
    Random random = new Random(1);
    int taken = 0;
    for (int i = 0; i < 20_000; i++) {
      String text =
          String.join(
              " ",
              random
                  .ints(1 + random.nextInt(6), 0, words.length)
                  .mapToObj(at -> words[at])
                  .toList());
      Expression<Sale> expression = null;
      try {
        expression = Expression.compile(text, Sale.class);
        expression.evaluate(row);
        taken++;
      } catch (ExpressionException e) {
        assertThat(expression != null || e.getMessage().endsWith("^")).as(text).isTrue();
      }
    }
    assertThat(taken).isGreaterThan(500);
  }
}
