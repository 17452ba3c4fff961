package dev.sheaf.sql.internal.stored;

import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;
import static dev.sheaf.sql.internal.stored.StoredValues.step;

import dev.sheaf.internal.codec.ClassFreeCatalog;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.type.JavaLeaves;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.lang.invoke.MethodHandle;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Matcher;

/** The SQL types of columns that hold neither objects nor containers. */
final class SingleValues {
  private static final String SQL_DATE = java.sql.Date.class.getName();

  /** Where the files' dates were written. Such a date is an instant, whose day varies by zone. */
  private final List<TimeZone> zones = new ArrayList<>();

  SingleValues(Collection<Outline> files) {
    files.stream()
        .flatMap(file -> file.types().stream())
        .filter(type -> ClassFreeCatalog.classNameOf(type).equals(SQL_DATE))
        .flatMap(type -> type.textNotes().stream())
        .distinct()
        .map(TimeZone::getTimeZone)
        .forEach(zones::add);
  }

  Slot slot(Held held) {
    if (held.values.isEmpty()) {
      return alwaysNull(held.declared);
    }
    if (held.rowDecimals.size() == 1 && held.values.equals(Set.of(BigDecimal.class.getName()))) {
      SqlType type = held.rowDecimals.iterator().next();
      MethodHandle fit = step("decimal").handle().bindTo(type);
      return Slot.of(type, true, new SqlFunction("storedDecimal", fit));
    }
    Slot slot = value(held.values);
    if (held.values.equals(Set.of(LocalDateTime.class.getName()))) {
      return slot.after(step("storedLocalTime"));
    }
    if (slot.type() != Scalar.DATE || !held.values.contains(SQL_DATE) || zones.isEmpty()) {
      return slot;
    }
    if (!zones.stream().allMatch(zones.get(0)::hasSameRules)) {
      return Slot.unsupported(
          "it holds java.sql.Date, and the files were written in several time zones, "
              + zones.stream().map(TimeZone::getID).toList());
    }
    MethodHandle move = step("writtenDay").handle().bindTo(zones.get(0));
    return zones.get(0).hasSameRules(TimeZone.getDefault())
        ? slot
        : slot.after(new SqlFunction("storedDay", move, TOTAL));
  }

  private static Slot alwaysNull(Set<String> declared) {
    Set<String> known = new LinkedHashSet<>();
    for (String type : declared) {
      Matcher generic = StoredSchema.GENERIC.matcher(type);
      boolean optional = generic.matches() && JavaLeaves.isOptional(generic.group(1));
      String name = optional ? generic.group(2) : type;
      if (JavaLeaves.of(name) != null) {
        known.add(name);
      }
    }
    return known.size() == 1 ? value(known) : Slot.of(Scalar.VOID, true);
  }

  private static Slot value(Set<String> classes) {
    SqlType common = null;
    for (String name : classes) {
      if (JavaLeaves.of(name) == null) {
        String what = name.equals(Object.class.getName()) ? "what Java serialization wrote" : name;
        return Slot.unsupported("it holds " + what + ", which has no SQL type");
      }
      common = common == null ? leaf(name).type() : wider(common, leaf(name).type());
    }
    if (classes.size() == 1) {
      return leaf(classes.iterator().next());
    } else if (common == null || common == Scalar.OBJECT) {
      return Slot.of(Scalar.OBJECT, true);
    }
    MethodHandle widen = step("widen").handle().bindTo(common);
    return Slot.of(common, true, new SqlFunction("storedWider", widen, NULLABLE));
  }

  /** Always nullable, as another version of the class may lack the field. */
  static Slot leaf(String className) {
    Slot slot = JavaLeaves.of(className);
    return slot == null ? Slot.of(Scalar.VOID, true) : new Slot(slot.type(), true, slot.steps());
  }

  /** The type that holds every value of both exactly, or OBJECT. */
  private static SqlType wider(SqlType one, SqlType other) {
    if (one.equals(other)) {
      return one;
    } else if (!one.isNumeric() || !other.isNumeric()) {
      return Scalar.OBJECT;
    }
    if (!(one instanceof Scalar left && other instanceof Scalar right)) {
      if (one.isFloating() || other.isFloating()) {
        return Scalar.OBJECT;
      }
      return one.isIntegral() ? other : other.isIntegral() ? one : SqlType.Decimal.DEFAULT;
    }
    Scalar narrow = left.compareTo(right) < 0 ? left : right;
    Scalar wide = narrow == left ? right : left;
    if (wide.isFloating() && narrow == Scalar.BIGINT) {
      return Scalar.OBJECT;
    }
    return wide == Scalar.FLOAT && narrow == Scalar.INT ? Scalar.DOUBLE : wide;
  }
}
