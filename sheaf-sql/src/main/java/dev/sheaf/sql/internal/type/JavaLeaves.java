package dev.sheaf.sql.internal.type;

import static dev.sheaf.sql.internal.type.SqlType.Scalar.BIGINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.BOOLEAN;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DATE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.DOUBLE;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.FLOAT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.INT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.OBJECT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.SMALLINT;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.STRING;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.TIMESTAMP;
import static dev.sheaf.sql.internal.type.SqlType.Scalar.TINYINT;

import dev.sheaf.internal.plan.Kind;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.type.SqlType.Decimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Maps the Java types that are single SQL values to their slots. It goes by class name, so it also
 * serves stored data whose classes are absent.
 */
public final class JavaLeaves {
  /** Any enum, as its name. */
  public static final Slot ENUM = Slot.of(STRING, true, conversion("enumName"));

  /** Opens an {@code Optional} or {@code scala.Option}, or views a Scala collection as Java's. */
  public static final SqlFunction CONTENT = conversion("content");

  /** What is declared only as {@code Object}. Optionals are opened, as they are in a scan. */
  public static final Slot ANY = Slot.of(OBJECT, true, conversion("opened"));

  /** Views a Java array as a list. */
  public static final SqlFunction ARRAY_ELEMENTS = conversion("arrayElements");

  /** The step of a {@code LocalDate}. */
  public static final SqlFunction LOCAL_DATE = conversion("localDate");

  private static final Map<String, Slot> CHECKED = new HashMap<>();
  private static final Map<String, Slot> PLAIN = new HashMap<>();

  static {
    plain("boolean", "java.lang.Boolean", BOOLEAN, "ofBoolean");
    plain("byte", "java.lang.Byte", TINYINT, "ofByte");
    plain("short", "java.lang.Short", SMALLINT, "ofShort");
    plain("int", "java.lang.Integer", INT, "ofInt");
    plain("long", "java.lang.Long", BIGINT, "ofLong");
    plain("float", "java.lang.Float", FLOAT, "ofFloat");
    plain("double", "java.lang.Double", DOUBLE, "ofDouble");
    PLAIN.put("java.lang.String", Slot.of(STRING, true));
    add("java.lang.String", STRING, "string");
    CHECKED.put("char", Slot.of(STRING, false, conversion("character")));
    add("java.lang.Character", STRING, "character");
    add("java.lang.CharSequence", STRING, "text");
    add("java.lang.StringBuilder", STRING, "text");
    add("java.util.UUID", STRING, "uuid");
    add("java.math.BigDecimal", Decimal.DEFAULT, "decimal");
    add("scala.math.BigDecimal", Decimal.DEFAULT, "decimal");
    add("java.math.BigInteger", new Decimal(Decimal.MAX_PRECISION, 0), "wholeDecimal");
    add("scala.math.BigInt", new Decimal(Decimal.MAX_PRECISION, 0), "wholeDecimal");
    add("java.time.LocalDate", DATE, "localDate");
    add("java.sql.Date", DATE, "sqlDate");
    add("java.time.Instant", TIMESTAMP, "timestamp");
    add("java.time.LocalDateTime", TIMESTAMP, "timestamp");
    add("java.time.OffsetDateTime", TIMESTAMP, "timestamp");
    add("java.time.ZonedDateTime", TIMESTAMP, "timestamp");
    add("java.sql.Timestamp", TIMESTAMP, "timestamp");
    add("java.util.Date", TIMESTAMP, "timestamp");
    add("java.util.OptionalInt", INT, "optionalNumber");
    add("java.util.OptionalLong", BIGINT, "optionalNumber");
    add("java.util.OptionalDouble", DOUBLE, "optionalNumber");
  }

  private JavaLeaves() {}

  /** The slot of a value that should be of this class. Reading it checks the class. */
  public static @Nullable Slot of(String className) {
    return CHECKED.get(className);
  }

  /** Like {@link #of}, where the class is guaranteed: primitives and strings then need no check. */
  public static @Nullable Slot ofCertain(String className) {
    return PLAIN.getOrDefault(className, CHECKED.get(className));
  }

  /**
   * The slot of the class that usually stands for an atomic type, which CAST expects of an {@code
   * Object}.
   */
  public static Slot usual(SqlType type) {
    Class<?> usual =
        type == DATE
            ? LocalDate.class
            : type == TIMESTAMP ? Instant.class : Kind.boxed(type.representation());
    return Objects.requireNonNull(of(usual.getName()));
  }

  /** Whether a slot's Java values are its SQL values, and equal exactly when those are. */
  public static boolean isPlainKey(Slot slot) {
    SqlType type = slot.type();
    return (type == STRING || type.isIntegral())
        && (slot.steps().isEmpty() || slot.equals(usual(type)));
  }

  /** Whether the class holds one value of its type argument, or none. */
  public static boolean isOptional(String className) {
    return className.equals("java.util.Optional")
        || className.equals("scala.Option")
        || className.equals("scala.Some");
  }

  private static void plain(String primitive, String box, SqlType type, String conversion) {
    PLAIN.put(primitive, Slot.of(type, false));
    PLAIN.put(box, Slot.of(type, true));
    CHECKED.put(primitive, Slot.of(type, false, conversion(conversion)));
    add(box, type, conversion);
  }

  private static void add(String className, SqlType type, String conversion) {
    CHECKED.put(className, Slot.of(type, true, conversion(conversion)));
  }

  private static SqlFunction conversion(String name) {
    return SqlFunction.of(JavaConversions.class, name);
  }
}
