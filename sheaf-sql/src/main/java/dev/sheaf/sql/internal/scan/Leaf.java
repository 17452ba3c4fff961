package dev.sheaf.sql.internal.scan;

import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.scan.Columns;
import dev.sheaf.internal.scan.DoubleVector;
import dev.sheaf.internal.scan.LongVector;
import dev.sheaf.internal.scan.LongVector.Unit;
import dev.sheaf.internal.scan.ObjectVector;
import dev.sheaf.internal.scan.Step;
import dev.sheaf.internal.scan.TextVector;
import dev.sheaf.internal.scan.Vector;
import dev.sheaf.sql.internal.function.CollectionFunctions;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.function.Trait;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.type.JavaConversions;
import dev.sheaf.sql.internal.type.JavaLeaves;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that an expression takes from the record by constant steps, as in {@code items[0].price},
 * and that can therefore be found in the columns.
 *
 * @param slot what turns the value that is stored at the path's end into its SQL type
 */
record Leaf(List<Step> path, Slot slot) {
  private static final SqlFunction SIZE = SqlFunction.of(CollectionFunctions.class, "size");
  private static final SqlFunction ELEMENT = SqlFunction.of(CollectionFunctions.class, "element");
  private static final SqlFunction ELEMENT_AT =
      SqlFunction.of(CollectionFunctions.class, "elementAt");
  private static final SqlFunction VALUE_OF = SqlFunction.of(CollectionFunctions.class, "valueOf");

  /** Returns null for any other node. */
  static @Nullable Leaf of(Node node) {
    if (node instanceof Column column) {
      Leaf leaf = new Leaf(List.of(), Slot.of(column.type(), true));
      for (SqlFunction step : column.slot().steps()) {
        leaf = leaf.then(step, column.type());
      }
      return leaf;
    }
    if (!(node instanceof Call call) || call.children().isEmpty()) {
      return null;
    }
    SqlFunction function = call.function();
    Step step = containerStep(function, call.children());
    Leaf holder = step != null || function.is(Trait.STEP) ? of(call.children().get(0)) : null;
    if (holder == null) {
      return null;
    }
    return step != null ? holder.into(step, call.type()) : holder.then(function, call.type());
  }

  private static @Nullable Step containerStep(SqlFunction function, List<Node> arguments) {
    Object key =
        arguments.size() > 1 && arguments.get(1) instanceof Literal literal
            ? literal.value()
            : null;
    if (function == SIZE) {
      return new Step.Size();
    } else if (function == ELEMENT && key instanceof Integer index) {
      return new Step.Element(index);
    } else if (function == ELEMENT_AT && key instanceof Integer position && position > 0) {
      return new Step.Element(position - 1);
    }
    return function == VALUE_OF && key instanceof String text ? new Step.Entry(text) : null;
  }

  private Leaf into(Step step, SqlType type) {
    List<Step> longer = new ArrayList<>(path);
    longer.add(step);
    return new Leaf(longer, Slot.of(type, true));
  }

  private Leaf then(SqlFunction step, SqlType type) {
    String field = step.field();
    return field != null
        ? into(new Step.Field(field), type)
        : new Leaf(path, slot.then(Slot.of(type, true, step)));
  }

  SqlType type() {
    return slot.type();
  }

  /** Whether {@link #read} gives values. It builds no object of the application's to do so. */
  boolean isReadable() {
    return type() instanceof SqlType.ArrayOf array
        ? array.element().type().isAtomic()
        : type() instanceof SqlType.MapOf map
            ? map.key().type().isAtomic() && map.value().type().isAtomic()
            : type().isAtomic() && type() != Scalar.VOID;
  }

  /**
   * The only stored class that the conversion accepts, where it refuses narrower numbers or other
   * enums; else null.
   */
  @Nullable Class<?> only() {
    List<SqlFunction> steps = slot.steps();
    if (steps.isEmpty()
        || !(type() == Scalar.STRING || type().isIntegral() || type().isFloating())) {
      return null;
    }
    return JavaLeaves.usual(type()).steps().contains(steps.get(steps.size() - 1)) ? box() : null;
  }

  private Class<?> box() {
    return Kind.boxed(type().representation());
  }

  /** A stored value as the box of its type's representation. */
  @Nullable Object convert(Object stored) {
    if (stored instanceof BigDecimal && type().equals(SqlType.Decimal.DEFAULT)) {
      return JavaConversions.decimal(stored, ""); // Common enough to go round the reflective call.
    }
    Object value = slot.read(stored, "");
    return value == null ? null : JavaConversions.expect(box(), value, "");
  }

  Vector read(Columns frame) {
    Vector.Reading reading = new Vector.Reading(only(), this::convert);
    if (!(type() instanceof Scalar scalar)) {
      return type().isAtomic() ? frame.values(path, reading) : frame.objects(path, reading);
    }
    return switch (scalar) {
      case BOOLEAN -> frame.longs(path, Unit.TRUTH, reading);
      case TINYINT -> frame.longs(path, Unit.BYTE, reading);
      case SMALLINT -> frame.longs(path, Unit.SHORT, reading);
      case INT -> frame.longs(path, Unit.INT, reading);
      case BIGINT -> frame.longs(path, Unit.LONG, reading);
      case DATE -> frame.longs(path, Unit.DAYS, reading);
      case TIMESTAMP -> frame.longs(path, Unit.MICROS, reading);
      case FLOAT, DOUBLE -> frame.doubles(path, reading);
      case STRING -> frame.texts(path, reading);
      case VOID, OBJECT -> frame.objects(path, reading);
    };
  }

  /** What generated code loads a row's value from. */
  static Object valuesOf(Vector vector) {
    if (vector instanceof LongVector longs) {
      return longs.values();
    } else if (vector instanceof DoubleVector doubles) {
      return doubles.values();
    }
    return vector instanceof ObjectVector objects ? objects.values() : vector;
  }

  /** One row of what {@link #read} gave, as the box of its type's representation. */
  @Nullable Object boxed(Vector vector, int row) {
    if (vector instanceof TextVector texts) {
      return texts.text(row);
    } else if (vector instanceof ObjectVector objects) {
      return objects.values()[row];
    } else if (vector.isNull(row)) {
      return null;
    }
    return vector instanceof LongVector longs
        ? box(longs.values()[row])
        : box(((DoubleVector) vector).values()[row]);
  }

  Object box(long value) {
    return switch ((Scalar) type()) {
      case BOOLEAN -> value != 0;
      case TINYINT -> (byte) value;
      case SMALLINT -> (short) value;
      case INT, DATE -> (int) value;
      default -> value;
    };
  }

  Object box(double value) {
    return type() == Scalar.FLOAT ? (Object) (float) value : (Object) value;
  }
}
