package dev.sheaf.spark.expressions;

import static dev.sheaf.spark.expressions.Sample.pick;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Random expressions over {@link Sample}. In a form, {@code #B}, {@code #I}, {@code #N}, {@code
 * #S}, {@code #D} and {@code #T} stand for a boolean, integer, number, string, date and timestamp,
 * {@code #X} for the form's own kind, and {@code #Y} for one other. Now and then a part is of the
 * wrong kind or has no brackets.
 */
final class ExpressionGenerator {
  private static final Pattern HOLE = Pattern.compile("#([A-Z])|\\{([^}]*)}");
  private static final List<String> KINDS = List.of("B", "I", "N", "N", "S", "D", "T");

  private static final Map<String, List<String>> LEAVES =
      Map.of(
          "B", split("b; b; true; false"),
          "I",
              split(
                  "y; h; i; n; l; i; n; p.k; I; `n`; 0; 1; 2; 3; -1; -2; 100; 5Y; 7S; 3L; 2147483647; -2147483648; 9223372036854775807"),
          "N",
              split(
                  "f; d; x; m; m; w; #I; #I; #I; #M; #M; 0D; -0.0D; 1.5F; 1e3; 2.5D; 10BD; 1E-3BD; (+9223372036854775808); CAST('NaN' AS DOUBLE)"),
          "S",
              split(
                  "s; t; s; t; c; e; p.label; #Q; #Q; #Q; #Q; 'a''b'; \"a\" 'b'; '\\u0041\\101\\q\\%'; r'\\d'"),
          "D", split("dt; du; p.since; DATE #Z; DATE #Z"),
          "T", split("ts; ts; TIMESTAMP #Z; TIMESTAMP '2024-02-29 12:34:56.789012'"));

  private static final List<String> ANY_KIND =
      split(
          """
          CASE WHEN #B THEN #X WHEN #B THEN #X ELSE #X END; CASE WHEN #B THEN #X END; if(#B, #X, #X)
          CASE #Y WHEN #Y THEN #X WHEN #Y THEN #X END; {coalesce;nvl;ifnull;nullif;greatest;least}(#X, #X)
          {coalesce;greatest;least}(#X, #X, #X)
          """);

  private static final Map<String, List<String>> FORMS =
      Map.of(
          "B",
              split(
                  """
              #Y {=;==;<>;!=;<;<=;>;>=;<=>} #Y; #Y {=;<>;<;<=;>;>=} #Y; #N {=;<;<=;>;>=} #N; #Y {=;<} #S
              #B {AND;OR} #B; #B {AND;OR} #B {AND;OR} #B; #B {and;or} #B {and;or} #B {and;or} #B; {NOT;!} #B
              #Y IS {;NOT} NULL; #B IS {;NOT} {TRUE;FALSE;UNKNOWN}; #Y IS {;NOT} DISTINCT FROM #Y
              #Y {;NOT} BETWEEN #Y AND #Y; #Y {;NOT} IN (#Y, #Y); #Y {;NOT} IN (#L, #L, #L, #L, #L, #L, #L)
              #R = #L OR #R = #L OR #R = #L; #R {<;>} #Y {AND;OR} #R {<;>} #Y
              #S {;NOT} {LIKE;ILIKE;RLIKE} #S; #S {LIKE;ILIKE} {'a%';'%c';'%b%';'_';'a_%';'%_b';'%a%c';'a\\%c';'%';'2%2%2_'}
              #S LIKE {'a!%c';'a!';'%!_%'} ESCAPE '!'; {contains;startswith;endswith;regexp_like}(#S, #S)
              isnan(#N); {isnull;isnotnull}(#Y); {CAST;TRY_CAST}(#Y AS BOOLEAN); {p;ints;counts;parts[1]} IS NULL
              array_contains(ints, #I); array_contains(reals, #N); map_contains_key(counts, #S); map_contains_key(names, #I)
              """),
          "I",
              split(
                  """
              #I {+;-;*;%;DIV} #I; #I {+;-;*} #I {+;-;*;%} #I; #I {&;|;^} #I; {-;+;~} #I; #N DIV #N; abs(#I); mod(#I, #I)
              {CAST;TRY_CAST}(#Y AS {TINYINT;SMALLINT;INT;BIGINT}); #Y::int; round(#I, {-1;-2;-20;1}); {floor;ceil;ceiling}(#N)
              {length;char_length}(#S); instr(#S, #S); {size;cardinality}({ints;reals;counts}); datediff(#D, #D); unix_micros(#T)
              {year;quarter;month;day;dayofmonth;dayofweek;dayofyear;weekofyear}(#D); {hour;minute;second}(#T)
              EXTRACT({YEAR;QUARTER;MONTH;WEEK;DAY;DOW;DOY;HOUR;MINUTE} FROM (#T)); date_part('month', #D)
              ints[#I]; parts[#I].k; {element_at;try_element_at}(ints, #I); counts[#S]; counts.a; element_at(counts, #S); p['k']
              CASE #Y WHEN #L THEN 1 WHEN #L THEN 2 WHEN #L THEN 3 WHEN #L THEN 4 WHEN #L THEN 5 WHEN #L THEN 6 WHEN #L THEN 7 WHEN #L THEN 8 ELSE #I END
              """),
          "N",
              split(
                  """
              #N {+;-;*;/;%} #N; #N {+;-;*;/;%} #N; #N {+;-;*;/} #N {+;-;*;/} #N; {-;+} #N; abs(#N); #I; round(#N); reals[#I]
              round(#N, {-40;-2;-1;0;1;2;20}); {floor;ceil}(#N); {sqrt;exp;ln;log10;sign}(#N); {pow;power}(#N, #N)
              {CAST;TRY_CAST}(#Y AS {FLOAT;DOUBLE;DECIMAL;DECIMAL(5,2);DECIMAL(38,37);DECIMAL(20,0);DECIMAL(30,6)})
              CAST(#N AS DECIMAL({12,2;18,4;38,6;38,30})) {+;-;*;/;%} #N; EXTRACT(SECOND FROM (#T))
              """),
          "S",
              split(
                  """
              #S || #S; #S || #Y; concat(#S, #Y, #S); concat_ws(#S, #S, #S, #S); concat_ws(#S, #S); CAST(#Y AS STRING); CAST(#N AS STRING)
              {upper;lower;trim;ltrim;rtrim;reverse}(#S); {substring;substr}(#S, #I); substring(#S, #I, #I); substring((#S) FROM (#I) FOR (#I))
              {left;right}(#S, #I); repeat(#S, #K); {lpad;rpad}(#S, #K, #S); lpad(#S, #K); replace(#S, #S, #S); replace(#S, #S)
              split_part(#S, {',';'';'-'}, #I); split_part(#S, #S, #I); regexp_extract(#S, #S, #I); regexp_extract(#S, '([a-z])(b)?', #I)
              regexp_extract(#S, #S); regexp_replace(#S, #S, #S); regexp_replace(#S, '(.)', #S); names[#I]; try_element_at(names, #I); parts[#I].label
              """),
          "D",
              split(
                  """
              #D {+;-} #I; #I + #D; {date_add;date_sub;add_months}(#D, #I); last_day(#D); make_date(#I, #I, #I); date_from_unix_date(#I)
              #D {+;-} INTERVAL {1;'3';-13} {YEAR;MONTH;DAY}; #D + INTERVAL 2 WEEKS; trunc(#D, {'year';'MM';'week';'quarter';'day'}); trunc(#D, #S)
              {CAST;TRY_CAST}(#S AS DATE); CAST(#T AS DATE); {to_date;date}(#S); to_date(#T); parts[#I].since
              """),
          "T",
              split(
                  """
              #T {+;-} INTERVAL {1;'30';-13} {YEAR;MONTH;DAY;HOUR;MINUTE;SECOND}; INTERVAL 5 HOURS + #D; date_trunc(#S, #T)
              date_trunc({'year';'quarter';'month';'week';'day';'hour';'minute';'second';'millisecond'}, #T)
              {CAST;TRY_CAST}(#Y AS TIMESTAMP); CAST(#S AS TIMESTAMP); to_timestamp(#S); {timestamp_seconds;timestamp_millis}(#I)
              """));

  private final Random random;

  ExpressionGenerator(Random random) {
    this.random = random;
  }

  private static List<String> split(String forms) {
    return List.of(forms.split("; |\n"));
  }

  /** Every form, as one text. */
  static String allForms() {
    return Stream.concat(ANY_KIND.stream(), FORMS.values().stream().flatMap(List::stream))
        .toList()
        .toString();
  }

  String next() {
    return form(random.nextInt(3) == 0 ? "B" : pick(random, KINDS), random.nextInt(4));
  }

  private String form(String kind, int depth) {
    return fill(pick(random, random.nextInt(6) == 0 ? ANY_KIND : FORMS.get(kind)), kind, depth);
  }

  /**
   * Also: {@code #R} is one #Y repeated, {@code #L} a literal of its kind, {@code #K} a small
   * count.
   */
  private String fill(String form, String kind, int depth) {
    String other = pick(random, KINDS);
    String repeated = form.contains("#R") ? part(other, depth) : "";
    return HOLE.matcher(form)
        .replaceAll(
            hole ->
                Matcher.quoteReplacement(
                    hole.group(1) == null
                        ? pick(random, List.of(hole.group(2).split(";", -1)))
                        : switch (hole.group(1)) {
                          case "X" -> part(kind, depth);
                          case "Y" -> part(other, depth);
                          case "R" -> repeated;
                          case "L" -> literal(other);
                          case "K" -> "((" + part("I", depth) + ") % 9)";
                          case "M" -> decimal();
                          case "Q" ->
                              "'" + pick(random, Sample.STRINGS).replace("\\", "\\\\") + "'";
                          case "Z" -> "'" + pick(random, Sample.DATES) + "'";
                          default -> part(hole.group(1), depth);
                        }));
  }

  /** Spark compares a NULL integer with a bare literal beyond BIGINT as if it were not NULL. */
  private String decimal() {
    String digits = pick(random, Sample.DECIMALS);
    return digits.indexOf('.') > 18 ? "(+" + digits + ")" : digits;
  }

  private String literal(String kind) {
    String form =
        switch (kind) {
          case "B" -> "{true;false}";
          case "I" -> "{0;1;2;3;4;5;6;7;-1;127;2147483647}";
          case "N" -> "#M";
          case "S" -> "#Q";
          default -> "DATE #Z";
        };
    return random.nextInt(30) == 0 ? "NULL" : fill(form, kind, 0);
  }

  private String part(String wanted, int depth) {
    String kind = depth >= 0 && random.nextInt(20) == 0 ? pick(random, KINDS) : wanted;
    if (depth >= 0 && random.nextInt(40) == 0) {
      return "NULL";
    } else if (depth <= 0 || random.nextInt(3) == 0) {
      return fill(pick(random, LEAVES.get(kind)), kind, -1);
    }
    return random.nextInt(8) == 0 ? form(kind, depth - 1) : "(" + form(kind, depth - 1) + ")";
  }
}
