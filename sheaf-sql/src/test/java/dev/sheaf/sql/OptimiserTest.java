package dev.sheaf.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.sql.internal.object.ClassSchema;
import dev.sheaf.sql.internal.optimise.Optimiser;
import dev.sheaf.sql.internal.resolve.Resolver;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.TreePrinter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptimiserTest {
  record Row(int n, String s, Boolean b) {}

  private static Node optimised(String text) {
    return Optimiser.optimise(Resolver.resolve(text, ClassSchema.of(Row.class).row()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '$',
      textBlock =
          """
      n > 2 * 3                       ; n > 6
      NOT (1 < n)                     ; n <= 1
      b AND true AND (NOT NOT b)      ; b AND b
      s = 'a' AND false               ; false
      n = 1 OR n = 2 OR n IN (3, 1)   ; n IN (1, 2, 3)
      n + NULL                        ; CAST(NULL AS INT)
      coalesce(NULL, s, 'a', s)       ; coalesce(s, 'a')
      if(1 > 2, n, n + 1)             ; n + 1
      s LIKE 'ab%'                    ; startswith(s, 'ab')
      n > 2.5                         ; n > 2L
      """)
  void simplifies(String text, String simpler) {
    assertThat(optimised(text)).isEqualTo(optimised(simpler));
  }

  @ParameterizedTest
  @CsvSource({"n + 1 > 0 AND false", "n * n + NULL", "(1 / 0) IS NULL", "CAST(s AS INT) = NULL"})
  void keepsWhatMayFail(String text) {
    assertThat(optimised(text).mayFail()).isTrue();
  }

  @Test
  void printsATree() {
    assertThat(TreePrinter.print(optimised("n + 1 > 2 OR s IN ('a', 'b')")))
        .isEqualTo(
            """
            OR : BOOLEAN
              > : BOOLEAN
                add : INT
                  n : INT
                  1 : INT
                2 : INT
              IN ('a', 'b') : BOOLEAN
                s : STRING
            """);
  }

  /** Counts how often an expression reads it. */
  static final class Counted implements CharSequence {
    int reads;

    @Override
    public String toString() {
      reads++;
      return "text";
    }

    @Override
    public int length() {
      return 4;
    }

    @Override
    public char charAt(int index) {
      return "text".charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return "text".substring(start, end);
    }
  }

  @Test
  void compiledCodeEvaluatesARepeatedPartOnce() {
    Counted row = new Counted();

    assertThat(
            Expression.compile(
                    "upper(value) = 'A' OR upper(value) LIKE 'B%' OR length(value) = 4",
                    CharSequence.class)
                .test(row))
        .isTrue();
    assertThat(row.reads).isEqualTo(1);
  }
}
