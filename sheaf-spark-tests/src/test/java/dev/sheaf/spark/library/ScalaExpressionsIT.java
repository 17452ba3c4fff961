package dev.sheaf.spark.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.fixtures.Invoice;
import dev.sheaf.spark.fixtures.Lazy;
import dev.sheaf.sql.Expression;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Option;
import scala.Tuple2;

/** SQL expressions on Scala's classes. */
class ScalaExpressionsIT {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '$',
      textBlock =
          """
      payment.account.region                        ; north
      payer.id                                      ; null
      CAST(payment.amount * units AS DECIMAL(5,2))  ; 37.50
      payment.tags[1] || size(payment.tags)         ; b2
      array_contains(labels, 'x')                   ; true
      accounts['main'].id                           ; 7
      CAST(discount AS INT) + 1                     ; 6
      CAST(span._2 AS INT)                          ; 2
      CAST(weight.content AS DOUBLE)                ; 1.5
      """)
  void gives(String text, String expected) {
    Invoice row = Invoice.sample();

    assertThat(String.valueOf(Expression.compile(text, Invoice.class).evaluate(row)))
        .isEqualTo(expected);
    assertThat(String.valueOf(Expression.interpret(text, Invoice.class).evaluate(row)))
        .isEqualTo(expected);
  }

  @Test
  @SuppressWarnings("rawtypes")
  void anOptionInATupleIsWhatItHolds() {
    Expression<Tuple2> second = Expression.compile("nvl(CAST(_2 AS STRING), 'none')", Tuple2.class);

    assertThat(second.evaluate(new Tuple2<>(1, Option.apply("x")))).isEqualTo("x");
    assertThat(second.evaluate(new Tuple2<>(1, Option.empty()))).isEqualTo("none");
  }

  @Test
  void aLazyValIsRefused() {
    assertThatThrownBy(() -> Expression.compile("number > 0", Lazy.class))
        .hasMessageContaining("lazy val");
  }
}
