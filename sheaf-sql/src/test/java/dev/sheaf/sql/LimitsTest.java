package dev.sheaf.sql;

import static dev.sheaf.sql.Both.refusal;
import static dev.sheaf.sql.Both.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sheaf.sql.internal.ExpressionCompiler;
import dev.sheaf.sql.internal.object.ClassSchema;
import dev.sheaf.sql.internal.optimise.Optimiser;
import dev.sheaf.sql.internal.resolve.Resolver;
import dev.sheaf.sql.internal.syntax.Limits;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Trees;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Large expressions work up to the stated limits, and are refused past them. */
class LimitsTest {
  record Inner(Integer n) {}

  record Middle(Inner inner) {}

  record Row(int n, Integer none, String s, BigDecimal m, Middle middle) {}

  private static final Row ROW =
      new Row(999, null, "999", new BigDecimal("999.50"), new Middle(new Inner(999)));

  private static String list(int count, String separator, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
  }

  static Stream<Arguments> large() {
    return Stream.of(
        Arguments.of("integers", "n IN (" + list(10_000, ",", i -> "" + i) + ")", true),
        Arguments.of("strings", "s NOT IN (" + list(10_000, ",", i -> "'x" + i + "'") + ")", true),
        Arguments.of("decimals", "m IN (" + list(10_000, ",", i -> i + ".5") + ")", true),
        Arguments.of(
            "computed items", "998 IN (" + list(2000, ",", i -> "n - 1999 + " + i) + ")", true),
        Arguments.of(
            "ranges",
            "CASE "
                + list(Limits.BRANCHES, " ", i -> "WHEN m + 4000 < " + i + ".6 THEN 'r" + i + "'")
                + " END",
            "r4999"),
        Arguments.of(
            "look-up",
            "CASE s " + list(1000, " ", i -> "WHEN '" + i + "' THEN " + -i) + " END",
            -999),
        Arguments.of("pairs", list(5000, " OR ", i -> "(n = " + i + " AND s = '" + i + "')"), true),
        Arguments.of(
            "a NULL among terms",
            "none = 1 AND " + list(1000, " AND ", i -> "middle.inner.n + " + i + " > 0"),
            null),
        Arguments.of("coalesce", "coalesce(" + list(1000, ",", i -> "none + " + i) + ", n)", 999),
        Arguments.of("concat", "length(concat(" + list(2000, ",", i -> "s") + "))", 6000),
        Arguments.of(
            "repeats",
            list(100, " OR ", i -> "upper(s) = 'a" + i + "' OR lower(s) = upper(s) || " + i),
            false),
        Arguments.of("a long literal", "length(s || '" + "é".repeat(100_000) + "')", 100_003));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("large")
  void aLargeExpressionRunsInMethodsThatTheJitCompiles(String name, String text, Object expected) {
    assertThat(value(text, ROW)).as(name).isEqualTo(expected);

    Node tree = Optimiser.optimise(Resolver.resolve(text, ClassSchema.of(Row.class).row()));
    assertThat(methodSizes(ExpressionCompiler.generate(Trees.expandColumns(tree, false)).bytes()))
        .isNotEmpty()
        .allMatch(size -> size < 8000);
  }

  private static List<Integer> methodSizes(byte[] bytes) {
    List<Integer> sizes = new ArrayList<>();
    ClassVisitor measurer =
        new ClassVisitor(Opcodes.ASM9, new ClassWriter(0)) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String type, String signature, String[] thrown) {
            return name.equals("<clinit>")
                ? null
                : new MethodVisitor(api, super.visitMethod(access, name, type, signature, thrown)) {
                  @Override
                  public void visitMaxs(int stack, int locals) {
                    Label end = new Label();
                    visitLabel(end);
                    sizes.add(end.getOffset());
                  }
                };
          }
        };
    new ClassReader(bytes).accept(measurer, 0);
    return sizes;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '$',
      textBlock =
          """
      (                   ; n    ; )
      $NOT $              ; true ; $$
      $- $                ; n    ; $$
      $$                  ; m    ; $ + 1Y$
      $$                  ; n    ; ::tinyint::string
      abs(                ; 1Y   ; )
      $coalesce(none, $   ; n    ; )
      $CASE WHEN n > 0 THEN $ ; s ; $ END$
      """)
  void nestingIsBounded(String before, String core, String after) {
    int levels = after.startsWith("::") ? Limits.DEPTH / 2 : Limits.DEPTH - 1;

    assertThat(
            value(
                before.repeat(levels) + core + after.repeat(levels),
                new Row(1, null, "", BigDecimal.ONE, null)))
        .isNotNull();
    for (int tooMany : new int[] {Limits.DEPTH + 1, 30_000}) {
      assertThat(refusal(before.repeat(tooMany) + core + after.repeat(tooMany), Row.class))
          .startsWith("The expression is nested more than 256 levels");
    }
  }

  @Test
  void lengthAndBranchesAreBounded() {
    assertThat(refusal("n" + " ".repeat(Limits.LENGTH), Row.class))
        .contains("the limit is 1000000");
    assertThat(
            refusal("CASE " + "WHEN true THEN 1 ".repeat(Limits.BRANCHES + 1) + "END", Row.class))
        .startsWith("This CASE has more than");
  }

  @Test
  void moreNumbersThanAClassHoldsCanStillBeInterpreted() {
    String text = list(35_000, " OR ", i -> "n<" + i + "L");

    assertThat(refusal(text, Row.class)).contains("Expression.interpret takes it");
    assertThat(Expression.interpret(text, Row.class).test(ROW)).isTrue();
  }

  @Test
  void repeatedOperandsCannotGrowExponentially() {
    assertThat(refusal("nullif(".repeat(100) + "n" + ", 1)".repeat(100), Row.class))
        .startsWith("The expression has more than 500000 parts");
  }

  @Test
  void hugeCountsAndExponentsFailOrFinishAtOnce() {
    assertThat(Both.failure("repeat(s, 2147483647)", ROW)).startsWith("A string would be longer");
    assertThat(Both.failure("CAST('1e999999999' AS DECIMAL)", ROW)).startsWith("Overflow");
    assertThat(value("CAST('1e-999999999' AS DECIMAL) + round(m, -2147483648) = 0", ROW))
        .isEqualTo(true);
    assertThat(value("repeat('a', 10000) LIKE '" + "%a_".repeat(50) + "b'", ROW)).isEqualTo(false);
    assertThat(Both.failure("repeat('ab', 500000) RLIKE '(a|b)*c'", ROW)).contains("for the stack");
  }

  @Test
  void replacingCannotMakeAStringPastTheLimit() {
    for (String function : List.of("replace", "regexp_replace")) {
      String text = function + "(repeat('a', 100000 + n), 'a', repeat('b', 100000))";
      assertThat(Both.failure(text, ROW)).startsWith("A string would be longer");
    }
    assertThat(value("length(replace(repeat('a', 100000) || 'x', 'x', repeat('b', 9000)))", ROW))
        .isEqualTo(109_000);
  }

  @Test
  void aStringThatTheHeapCannotHoldIsAnErrorOfTheExpression() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(child.getInputStream().readAllBytes(), UTF_8).lines())
        .filteredOn(line -> line.startsWith("The expression needs more memory"))
        .hasSize(4);
  }

  static final class SmallHeap {
    public static void main(String[] arguments) {
      for (String text : List.of("repeat('a', 90000000) = 'a'", "repeat('a', value) = 'a'")) {
        System.out.println(Both.failure(text, 90_000_000));
        Expression<Integer> compiled = Expression.compile(text, Integer.class);
        System.out.println(catchThrowable(() -> compiled.test(90_000_000)).getMessage());
      }
    }
  }
}
