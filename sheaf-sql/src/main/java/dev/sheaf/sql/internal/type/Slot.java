package dev.sheaf.sql.internal.type;

import dev.sheaf.sql.internal.function.SqlFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The SQL type of a row, field, element, map key or map value, and how to read it from its holder.
 *
 * @param steps what leads from the holder to the type's representation, such as a field's getter,
 *     the opening of an {@code Optional} and a conversion. Each takes what the one before returned,
 *     and may take the column's name as a second argument. A null ends the way, as NULL.
 */
public record Slot(SqlType type, boolean nullable, List<SqlFunction> steps) {
  /** Limits the type of a list or map that may nest without end, as parsed JSON does. */
  public static final int DEEPEST_CONTAINER = 8;

  public static final Slot TOO_DEEP =
      unsupported("it lies within more than " + DEEPEST_CONTAINER + " containers");

  public static Slot of(SqlType type, boolean nullable, SqlFunction... steps) {
    return new Slot(type, nullable, List.of(steps));
  }

  public static Slot unsupported(String reason) {
    return of(new SqlType.Unsupported(reason), true);
  }

  /** This slot, with one more step before its own. */
  public Slot after(SqlFunction step) {
    return of(type, step.mayReturnNull(), step).then(this);
  }

  /** This slot followed by a slot of its value, such as a struct and then one of its fields. */
  public Slot then(Slot inner) {
    List<SqlFunction> all = new ArrayList<>(steps);
    all.addAll(inner.steps);
    return new Slot(inner.type, nullable || inner.nullable, List.copyOf(all));
  }

  public boolean mayFail() {
    for (SqlFunction step : steps) {
      if (step.mayFail()) {
        return true;
      }
    }
    return false;
  }

  /** Takes the steps, and returns the boxed representation. */
  public @Nullable Object read(@Nullable Object holder, String column) {
    Object value = holder;
    for (int i = 0; i < steps.size() && value != null; i++) {
      SqlFunction step = steps.get(i);
      value = step.arity() == 1 ? step.invoke(value) : step.invoke(value, column);
    }
    return value;
  }
}
