package dev.sheaf.sql.internal.type;

import dev.sheaf.sql.internal.function.SqlFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place that holds a value: a row, a field, an element, or a map's key or value.
 *
 * @param steps what leads from the holder to the type's representation, such as a field's getter,
 *     the opening of an {@code Optional} and a conversion. Each takes what the one before returned,
 *     and may take the column's name as a second argument. A null ends the way, as NULL.
 */
public record Slot(SqlType type, boolean nullable, List<SqlFunction> steps) {
  /** Stops a list or map that holds its like without end, as parsed JSON does. */
  public static final int DEEPEST_CONTAINER = 8;

  public static final Slot TOO_DEEP =
      unsupported("it lies within more than " + DEEPEST_CONTAINER + " containers");

  public static Slot of(SqlType type, boolean nullable, SqlFunction... steps) {
    return new Slot(type, nullable, List.of(steps));
  }

  public static Slot unsupported(String reason) {
    return of(new SqlType.Unsupported(reason), true);
  }

  /** This slot, reached through one more step. */
  public Slot after(SqlFunction step) {
    return of(type, step.mayReturnNull(), step).then(this);
  }

  /** The way through this slot and on through one of its value's. */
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
