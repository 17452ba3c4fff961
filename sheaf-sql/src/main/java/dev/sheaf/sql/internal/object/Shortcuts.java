package dev.sheaf.sql.internal.object;

import dev.sheaf.sql.internal.function.Dates;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.In;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Trees;
import dev.sheaf.sql.internal.type.JavaConversions;
import dev.sheaf.sql.internal.type.JavaLeaves;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites comparisons of dates, instants, enums and characters to work on their Java values, which
 * saves converting those to SQL values. It takes a tree whose columns have been expanded into their
 * steps.
 */
public final class Shortcuts {
  private static final SqlFunction CHARACTER = SqlFunction.of(JavaConversions.class, "character");
  private static final SqlFunction TIMESTAMP = SqlFunction.of(JavaConversions.class, "timestamp");
  private static final Set<String> DATE_PARTS = Set.of("year", "month", "day");

  /** No character or ordinal has this number. */
  private static final int NONE = -1;

  /**
   * A value that compares as the original does but costs less, and the conversion of a constant to
   * match it.
   */
  private record Key(Node value, UnaryOperator<Object> constant, boolean keepsOrder) {}

  private final ClassSchema schema;

  private Shortcuts(ClassSchema schema) {
    this.schema = schema;
  }

  public static Node apply(Node tree, ClassSchema schema) {
    return Trees.rewrite(tree, new Shortcuts(schema)::shorten);
  }

  private Node shorten(Node node) {
    if (node instanceof Compare compare) {
      return compare(compare);
    } else if (node instanceof In in) {
      Key key = key(in.value());
      return key == null
          ? in
          : In.of(key.value, in.constants().stream().map(key.constant).toList());
    } else if (node instanceof Call part
        && part.function().owner() == Dates.class
        && DATE_PARTS.contains(part.function().name())
        && part.children().get(0) instanceof Call step
        && step.function() == JavaLeaves.LOCAL_DATE) {
      return Call.of(
          ShortcutFunctions.class,
          part.function().name(),
          Scalar.INT,
          checked("checkedDate", step));
    }
    return node;
  }

  /** Compares a date or timestamp column with a constant, as {@code compareTo} does. */
  @SuppressWarnings("JavaInstantGetSecondsGetNano")
  private static @Nullable Node order(Call step, Object constant) {
    if (step.function() == JavaLeaves.LOCAL_DATE) {
      LocalDate date = LocalDate.ofEpochDay((Integer) constant);
      return Call.of(
          ShortcutFunctions.class,
          "compareDate",
          Scalar.INT,
          checked("checkedDate", step),
          Literal.of(date.getYear()),
          Literal.of(date.getMonthValue()),
          Literal.of(date.getDayOfMonth()));
    } else if (step.function() == TIMESTAMP) {
      Instant instant = Dates.instant((Long) constant);
      return Call.of(
          ShortcutFunctions.class,
          "compareInstant",
          Scalar.BIGINT,
          checked("checkedInstant", step),
          new Literal(instant.getEpochSecond(), Scalar.BIGINT),
          Literal.of(instant.getNano() / 1000));
    }
    return null;
  }

  private Node compare(Compare compare) {
    if (compare.left() instanceof Call step
        && compare.right() instanceof Literal literal
        && literal.value() != null) {
      Node order = order(step, literal.value());
      if (order != null) {
        return new Compare(
            compare.relation(),
            order,
            order.type() == Scalar.INT ? Literal.of(0) : new Literal(0L, Scalar.BIGINT));
      }
    }
    Key left = key(compare.left());
    if (left == null || !(left.keepsOrder || compare.relation().isEquality())) {
      return compare;
    } else if (compare.right() instanceof Literal literal && literal.value() != null) {
      return new Compare(
          compare.relation(),
          left.value,
          new Literal(left.constant.apply(literal.value()), left.value.type()));
    }
    Key right = key(compare.right());
    return right != null && left.keepsOrder
        ? new Compare(compare.relation(), left.value, right.value)
        : compare;
  }

  private @Nullable Key key(Node node) {
    if (!(node instanceof Call step)) {
      return null;
    } else if (step.function() == JavaLeaves.LOCAL_DATE) {
      Node key =
          Call.of(ShortcutFunctions.class, "dateKey", Scalar.BIGINT, checked("checkedDate", step));
      return new Key(
          key, days -> ShortcutFunctions.dateKey(LocalDate.ofEpochDay((Integer) days)), true);
    } else if (step.function() == CHARACTER) {
      Node code =
          new Call(
              SqlFunction.of(ShortcutFunctions.class, "charCode"), step.children(), Scalar.INT);
      return new Key(
          code,
          text -> ((String) text).length() == 1 ? (int) ((String) text).charAt(0) : NONE,
          false);
    }
    Class<?> type = schema.enumOf(step.function());
    if (type == null) {
      return null;
    }
    List<String> names =
        Arrays.stream(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList();
    return new Key(
        Call.of(ShortcutFunctions.class, "ordinal", Scalar.INT, step.children().get(0)),
        name -> names.indexOf((String) name),
        false);
  }

  private static Node checked(String body, Call step) {
    return new Call(SqlFunction.of(ShortcutFunctions.class, body), step.children(), Scalar.OBJECT);
  }
}
