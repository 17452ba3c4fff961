package dev.sheaf.spark.expressions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.support.SparkApp;
import dev.sheaf.sql.Expression;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.resolve.FunctionCatalog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The compiler, the interpreter and Spark must agree on which random expressions are valid, and on
 * each one's type, values and failures. {@code -Doracle.seed} and {@code -Doracle.expressions} make
 * other runs.
 */
class OracleIT {
  @RegisterExtension
  static final SparkApp spark =
      SparkApp.withoutSheaf()
          .with("spark.sql.ansi.enabled", true)
          .with("spark.sql.session.timeZone", "UTC")
          .with("spark.sql.datetime.java8API.enabled", true);

  private static final int ROWS = 40;
  private static final String FAILS = "<fails>";

  /** What Sheaf refuses though Spark takes it. The manual lists each. */
  private static final Pattern NOT_IN_SHEAF =
      Pattern.compile(
          "would be an INTERVAL|An INTERVAL can|^(to_timestamp|to_date|timestamp_seconds|IS UNKNOWN) needs|days must be .* not STRING");

  private static final Pattern TIME_ALONE = Pattern.compile("^'\\s*T?\\d\\d?:.* TIMESTAMP");

  private final List<String> disagreements = new ArrayList<>();
  private int valid;
  private int values;
  private int failures;

  @Test
  void theGeneratorUsesEveryFunction() {
    assertThat(FunctionCatalog.functionNames())
        .allSatisfy(
            name ->
                assertThat(ExpressionGenerator.allForms()).containsPattern("\\b" + name + "[(;}]"));
  }

  @Test
  void randomExpressionsAgreeWithSpark() {
    Random random = new Random(Long.getLong("oracle.seed", 1));
    int count = Integer.getInteger("oracle.expressions", 1000);
    SparkSession session = spark.sql();
    SparkSession.setActiveSession(session);
    Dataset<Row> table = Catalyst.table(session, List.of());
    List<Sample> samples = Stream.generate(() -> Sample.of(random)).limit(10 * ROWS).toList();
    List<InternalRow> rows = samples.stream().map(Catalyst::internal).toList();
    ExpressionGenerator generator = new ExpressionGenerator(random);
    for (int i = 0; i < count; i++) {
      int from = random.nextInt(samples.size() - ROWS);
      compare(
          generator.next(),
          table,
          samples.subList(from, from + ROWS),
          rows.subList(from, from + ROWS));
    }

    System.out.printf(
        "%d expressions, %d valid, %d values, %d failures, %d disagreements%n",
        count, valid, values, failures, disagreements.size());
    disagreements.sort(Comparator.comparingInt(each -> each.indexOf(" => ")));
    assertThat(String.join("\n", disagreements.subList(0, Math.min(100, disagreements.size()))))
        .isEmpty();
    assertThat(valid).isGreaterThan(count / 2);
    assertThat(failures).isBetween(values / 50, values / 2);
  }

  private void compare(
      String text, Dataset<Row> table, List<Sample> samples, List<InternalRow> rows) {
    Catalyst oracle = null;
    String refusal = null;
    try {
      oracle = Catalyst.analyse(table, text);
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      if (!(e instanceof AnalysisException)) {
        return; // It evaluated a constant early, which Sheaf does when a row reaches it.
      }
      refusal = e.toString().strip().lines().findFirst().orElseThrow();
    }
    Expression<Sample> compiled;
    try {
      compiled = Expression.compile(text, Sample.class);
    } catch (ExpressionException e) {
      String problem = e.getMessage().lines().findFirst().orElseThrow();
      if (oracle != null && !NOT_IN_SHEAF.matcher(problem).find()) {
        disagreements.add(text + " => only Sheaf refuses: " + problem);
      }
      return;
    }
    if (oracle == null) {
      disagreements.add(text + " => only Spark refuses: " + refusal);
    } else if (!oracle.type().equals(compiled.type())) {
      disagreements.add(text + " => " + oracle.type() + " in Spark, not " + compiled.type());
    } else {
      compareRows(oracle, compiled, samples, rows);
    }
  }

  private void compareRows(
      Catalyst oracle, Expression<Sample> compiled, List<Sample> samples, List<InternalRow> rows) {
    Function<InternalRow, Object> sparks;
    try {
      sparks = oracle.generate();
    } catch (Exception e) {
      return; // A constant pattern or unit is bad, which fails Spark's query before any row.
    }
    valid++;
    Expression<Sample> interpreted = Expression.interpret(compiled.toString(), Sample.class);
    for (int i = 0; i < samples.size(); i++) {
      Sample sample = samples.get(i);
      Object expected;
      try {
        expected = sparks.apply(rows.get(i));
        values++;
      } catch (Exception e) {
        expected = FAILS;
        failures++;
      }
      Object byCode = outcome(() -> compiled.evaluate(sample));
      Object byTree = outcome(() -> interpreted.evaluate(sample));
      boolean agrees = Objects.equals(expected, byCode) && Objects.equals(expected, byTree);
      if (agrees && compiled.type().equals("BOOLEAN")) {
        agrees =
            outcome(() -> compiled.test(sample))
                .equals(Objects.requireNonNullElse(expected, false));
      }
      if (!agrees && !isListed(byCode) && !oracle.negatesWrongly(rows.get(i))) {
        disagreements.add(
            "%s => Spark %s, compiled %s, interpreted %s, on %s"
                .formatted(compiled, expected, byCode, byTree, columns(compiled, sample)));
        return;
      }
    }
  }

  private static Object outcome(Supplier<Object> evaluation) {
    try {
      return evaluation.get();
    } catch (ExpressionException e) {
      return TIME_ALONE.matcher(e.getMessage()).find() ? TIME_ALONE : FAILS;
    }
  }

  /** A time without a date, or a string with a lone surrogate. */
  private static boolean isListed(Object outcome) {
    return TIME_ALONE.equals(outcome)
        || (outcome instanceof String text && !UTF_8.newEncoder().canEncode(text));
  }

  /** The values of the columns that an expression names. */
  private static List<String> columns(Expression<Sample> expression, Sample sample) {
    List<String> words = List.of(expression.toString().split("\\W+"));
    return Stream.of(Sample.SCHEMA.fieldNames())
        .filter(words::contains)
        .map(name -> name + "=" + sample.row().get(Sample.SCHEMA.fieldIndex(name)))
        .toList();
  }
}
