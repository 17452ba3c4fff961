package dev.sheaf.sql.internal.resolve;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.BOOLEAN;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DATE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DOUBLE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.INT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.STRING;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.TIMESTAMP;

import dev.sheaf.sql.internal.function.Dates;
import dev.sheaf.sql.internal.function.Numbers;
import dev.sheaf.sql.internal.function.Strings;
import dev.sheaf.sql.internal.syntax.Syntax;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.And;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.IsNull;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Node.Not;
import dev.sheaf.sql.internal.tree.Node.Or;
import dev.sheaf.sql.internal.tree.Relation;
import dev.sheaf.sql.internal.type.SqlType;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Every operator and function that an expression can use. */
public final class FunctionCatalog {
  /** Checks and casts the arguments of one use, and builds its node. */
  interface Rule {
    Node apply(Invocation invocation);
  }

  private record Entry(int least, int most, Rule rule) {}

  private static final int ANY = Integer.MAX_VALUE;
  private static final Map<String, Rule> OPERATORS = new HashMap<>();
  private static final Map<String, Entry> FUNCTIONS = new TreeMap<>();

  static {
    operators();
    choices();
    numbers();
    strings();
    dates();
    containers();
  }

  private FunctionCatalog() {}

  /** The names of the functions, in order. */
  public static Set<String> functionNames() {
    return Collections.unmodifiableSet(FUNCTIONS.keySet());
  }

  static Rule find(Syntax syntax) {
    String name = syntax.label();
    if (syntax instanceof Syntax.Operator) {
      return Objects.requireNonNull(OPERATORS.get(name));
    }
    Entry entry = FUNCTIONS.get(name);
    if (entry == null) {
      throw syntax
          .at()
          .error("There is no function " + name + Spelling.suggest(name, FUNCTIONS.keySet()));
    }
    int count = syntax.children().size();
    if (count < entry.least || count > entry.most) {
      String range =
          entry.least
              + (entry.most == entry.least
                  ? ""
                  : " or " + (entry.most == ANY ? "more" : entry.most));
      throw syntax
          .at()
          .error(
              name
                  + " takes "
                  + range
                  + (entry.most == 1 ? " argument" : " arguments")
                  + ", not "
                  + count);
    }
    return entry.rule;
  }

  private static void operators() {
    for (Relation relation : Relation.values()) {
      OPERATORS.put(relation.symbol(), invocation -> LogicRules.compare(invocation, relation));
    }
    OPERATORS.put("==", OPERATORS.get("="));
    OPERATORS.put("!=", OPERATORS.get("<>"));
    OPERATORS.put("<=>", LogicRules::same);
    OPERATORS.put("AND", invocation -> new And(LogicRules.terms(invocation)));
    OPERATORS.put("OR", invocation -> new Or(LogicRules.terms(invocation)));
    OPERATORS.put("NOT", invocation -> new Not(invocation.as(0, BOOLEAN)));
    OPERATORS.put("IS NULL", invocation -> new IsNull(invocation.get(0)));
    OPERATORS.put(
        "IS UNKNOWN", invocation -> new IsNull(LogicRules.conditionOrNull(invocation, 0)));
    OPERATORS.put(
        "IS TRUE", invocation -> LogicRules.same(invocation.with(invocation.get(0), Literal.TRUE)));
    OPERATORS.put(
        "IS FALSE",
        invocation -> LogicRules.same(invocation.with(invocation.get(0), Literal.FALSE)));
    OPERATORS.put("BETWEEN", LogicRules::between);
    OPERATORS.put("IN", LogicRules::in);
    OPERATORS.put("CASE", LogicRules::choose);
    OPERATORS.put("CASE OF", LogicRules::chooseByValue);
    OPERATORS.put("+", NumberRules::plus);
    OPERATORS.put("-", NumberRules::minus);
    OPERATORS.put("*", invocation -> NumberRules.arithmetic(invocation, "multiply"));
    OPERATORS.put("%", invocation -> NumberRules.arithmetic(invocation, "remainder"));
    OPERATORS.put("/", NumberRules::divide);
    OPERATORS.put("DIV", NumberRules::div);
    OPERATORS.put("&", invocation -> NumberRules.bitwise(invocation, "and"));
    OPERATORS.put("|", invocation -> NumberRules.bitwise(invocation, "or"));
    OPERATORS.put("^", invocation -> NumberRules.bitwise(invocation, "xor"));
    OPERATORS.put("~", invocation -> NumberRules.bitwise(invocation, "invert"));
    OPERATORS.put("||", TextRules::concat);
    OPERATORS.put("LIKE", invocation -> TextRules.like(invocation, false));
    OPERATORS.put("ILIKE", invocation -> TextRules.like(invocation, true));
    OPERATORS.put("RLIKE", TextRules::rlike);
    OPERATORS.put("[]", PathRules::subscript);
  }

  private static void choices() {
    add("coalesce", 1, ANY, LogicRules::coalesce);
    add("nvl ifnull", 2, 2, LogicRules::coalesce);
    add("nullif", 2, 2, LogicRules::nullIf);
    add("if", 3, 3, LogicRules::ifElse);
    add("isnull", 1, 1, invocation -> new IsNull(invocation.get(0)));
    add("isnotnull", 1, 1, invocation -> new Not(new IsNull(invocation.get(0))));
    add("greatest", 2, ANY, invocation -> LogicRules.extreme(invocation, "greatest"));
    add("least", 2, ANY, invocation -> LogicRules.extreme(invocation, "least"));
  }

  private static void numbers() {
    add("abs", 1, 1, invocation -> NumberRules.unary(invocation, "abs"));
    add("mod", 2, 2, invocation -> NumberRules.arithmetic(invocation, "remainder"));
    add("round", 1, 2, NumberRules::round);
    add("floor", 1, 1, invocation -> NumberRules.whole(invocation, "floor"));
    add("ceil ceiling", 1, 1, invocation -> NumberRules.whole(invocation, "ceil"));
    add("isnan", 1, 1, NumberRules::isNan);
    for (String name : List.of("sqrt", "exp", "ln", "log10", "sign")) {
      plain(name, Numbers.class, name, DOUBLE, DOUBLE);
    }
    plain("pow power", Numbers.class, "pow", DOUBLE, DOUBLE, DOUBLE);
  }

  private static void strings() {
    plain("length char_length", Strings.class, "length", INT, STRING);
    for (String name : List.of("upper", "lower", "trim", "ltrim", "rtrim", "reverse")) {
      plain(name, Strings.class, name, STRING, STRING);
    }
    for (String name : List.of("left", "right", "repeat")) {
      plain(name, Strings.class, name, STRING, STRING, INT);
    }
    for (String name : List.of("contains", "startswith", "endswith")) {
      plain(name, Strings.class, name, BOOLEAN, STRING, STRING);
    }
    plain("instr", Strings.class, "instr", INT, STRING, STRING);
    plain("split_part", Strings.class, "splitPart", STRING, STRING, STRING, INT);
    withDefault("substring substr", "substring", INT, Literal.of(Integer.MAX_VALUE));
    withDefault("replace", "replace", STRING, Literal.of(""));
    withDefault("lpad", "lpad", INT, Literal.of(" "));
    withDefault("rpad", "rpad", INT, Literal.of(" "));
    add("concat", 1, ANY, TextRules::concat);
    add("concat_ws", 2, ANY, TextRules::concatWithSeparator);
    add("regexp_like", 2, 2, TextRules::rlike);
    add("regexp_extract", 2, 3, TextRules::extract);
    add("regexp_replace", 3, 3, TextRules::replace);
  }

  private static void dates() {
    for (String name :
        List.of("year", "quarter", "month", "dayofweek", "dayofyear", "weekofyear")) {
      plain(name, Dates.class, name, INT, DATE);
    }
    plain("day dayofmonth", Dates.class, "day", INT, DATE);
    for (String name : List.of("hour", "minute", "second")) {
      plain(name, Dates.class, name, INT, TIMESTAMP);
    }
    plain("datediff", Dates.class, "subtractDays", INT, DATE, DATE);
    plain("last_day", Dates.class, "lastDay", DATE, DATE);
    plain("make_date", Dates.class, "makeDate", DATE, INT, INT, INT);
    plain("date_from_unix_date", Dates.class, "reinterpret", DATE, INT);
    add("date_add", 2, 2, invocation -> DateRules.addDays(invocation, "add"));
    add("date_sub", 2, 2, invocation -> DateRules.addDays(invocation, "subtract"));
    add("add_months", 2, 2, DateRules::addMonths);
    add("trunc", 2, 2, DateRules::truncateDate);
    add("date_trunc", 2, 2, DateRules::truncateTimestamp);
    add("date_part", 2, 2, DateRules::part);
    add("to_date date", 1, 1, invocation -> invocation.as(0, DATE));
    add(
        "to_timestamp",
        1,
        1,
        invocation ->
            invocation.type(0).isNumeric()
                ? Casting.cast(invocation.get(0), TIMESTAMP)
                : invocation.as(0, TIMESTAMP));
    add(
        "timestamp_seconds",
        1,
        1,
        invocation -> DateRules.fromEpoch(invocation, Dates.MICROS_PER_SECOND));
    add("timestamp_millis", 1, 1, invocation -> DateRules.fromEpoch(invocation, 1000));
    add("unix_micros", 1, 1, DateRules::unixMicros);
  }

  private static void containers() {
    add("size cardinality", 1, 1, PathRules::size);
    add("element_at", 2, 2, invocation -> PathRules.elementAt(invocation, "elementAt"));
    add("try_element_at", 2, 2, invocation -> PathRules.elementAt(invocation, "tryElementAt"));
    add("array_contains", 2, 2, PathRules::arrayContains);
    add("map_contains_key", 2, 2, PathRules::containsKey);
  }

  /** A function with one signature, to which its arguments are cast. */
  private static void plain(
      String names, Class<?> owner, String method, SqlType result, SqlType... parameters) {
    add(
        names,
        parameters.length,
        parameters.length,
        invocation -> {
          Node[] arguments = new Node[parameters.length];
          Arrays.setAll(arguments, i -> invocation.as(i, parameters[i]));
          return Call.of(owner, method, result, arguments);
        });
  }

  /** A function from a string and two more arguments to a string. The last may be left out. */
  private static void withDefault(String names, String method, SqlType second, Literal third) {
    add(
        names,
        2,
        3,
        invocation ->
            Call.of(
                Strings.class,
                method,
                STRING,
                invocation.as(0, STRING),
                invocation.as(1, second),
                invocation.size() == 2 ? third : invocation.as(2, third.type())));
  }

  private static void add(String names, int least, int most, Rule rule) {
    for (String name : names.split(" ", -1)) {
      FUNCTIONS.put(name, new Entry(least, most, rule));
    }
  }
}
