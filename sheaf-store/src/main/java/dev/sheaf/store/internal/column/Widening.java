package dev.sheaf.store.internal.column;

import dev.sheaf.SheafException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Copies a stored column into one of the type that a reader wants, which must hold every value
 * exactly. A struct's fields are matched by name, and those that were not stored are null.
 */
public final class Widening {
  /** In order of width. */
  private static final List<TypeKind> INTEGERS =
      List.of(TypeKind.BYTE, TypeKind.SHORT, TypeKind.INT, TypeKind.LONG);

  private final @Nullable Column from;
  private final Column to;
  private final List<Widening> children = new ArrayList<>();

  /**
   * Ties two columns together.
   *
   * @param from null if the column was not stored
   * @param finder gives the position of a wanted name among stored ones, or -1
   * @throws SheafException if a value might not fit
   */
  public Widening(
      @Nullable Column from, Column to, String path, ToIntBiFunction<String, List<String>> finder) {
    this.to = to;
    if (from == null || from.kind() == TypeKind.NULL) {
      this.from = null;
      return;
    }
    this.from = from;
    if (!holds(to.type(), from.type())) {
      throw new SheafException(
          "The schema has %s as %s, but the file has %s".formatted(path, to.type(), from.type()),
          null);
    }
    List<String> names = from.type().childNames();
    for (int i = 0; i < to.childCount() && !isDecimal(to.kind()); i++) {
      String name = to.child(i).type().name();
      int source = to.kind() == TypeKind.STRUCT ? finder.applyAsInt(name, names) : i;
      children.add(
          new Widening(
              source < 0 ? null : from.child(source), to.child(i), path + "." + name, finder));
    }
  }

  private static boolean holds(ColumnType wide, ColumnType narrow) {
    TypeKind from = narrow.kind();
    return switch (wide.kind()) {
      case SHORT, INT, LONG ->
          INTEGERS.subList(0, INTEGERS.indexOf(wide.kind()) + 1).contains(from);
      case DOUBLE ->
          List.of(TypeKind.BYTE, TypeKind.SHORT, TypeKind.INT, TypeKind.FLOAT, TypeKind.DOUBLE)
              .contains(from);
      case DECIMAL, WIDE_DECIMAL ->
          isDecimal(from)
              && wide.scale() >= narrow.scale()
              && wide.precision() - wide.scale() >= narrow.precision() - narrow.scale();
      case STRING, BINARY -> from == TypeKind.STRING || from == TypeKind.BINARY;
      default -> from == wide.kind();
    };
  }

  private static boolean isDecimal(TypeKind kind) {
    return kind == TypeKind.DECIMAL || kind == TypeKind.WIDE_DECIMAL;
  }

  /** Replaces the wanted column's values with those that the stored one has now. */
  public void copy(int count) {
    to.clear();
    if (from == null) {
      to.fillNulls(count);
      return;
    }
    copyNulls(from, to);
    if (isDecimal(to.kind())) {
      copyDecimals(from);
      return;
    }
    LongUnaryOperator conversion = conversionFrom(from.kind());
    for (int i = 0; i < count; i++) {
      to.words()[i] = conversion.applyAsLong(from.words()[i]);
    }
    if (to.kind().storage() == TypeKind.Storage.BYTES) {
      to.bytes().share(from.bytes().array());
    }
    int parts = to.kind().storage() == TypeKind.Storage.ELEMENTS ? from.child(0).size() : count;
    children.forEach(child -> child.copy(parts));
  }

  private static void copyNulls(Column from, Column to) {
    to.extend(from.size());
    System.arraycopy(from.nulls(), 0, to.nulls(), 0, from.size());
    to.addNullCount(from.nullCount());
  }

  private LongUnaryOperator conversionFrom(TypeKind kind) {
    if (to.kind() != TypeKind.DOUBLE || kind == TypeKind.DOUBLE) {
      return word -> word;
    }
    return word ->
        Double.doubleToRawLongBits(
            kind == TypeKind.FLOAT ? (double) Float.intBitsToFloat((int) word) : (double) word);
  }

  private void copyDecimals(Column stored) {
    for (int i = 0; i < to.childCount(); i++) {
      copyNulls(stored, to.child(i));
    }
    for (int i = 0; i < stored.size(); i++) {
      BigInteger digits =
          ColumnValues.get(stored, i) instanceof BigDecimal value
              ? value.setScale(to.type().scale()).unscaledValue()
              : BigInteger.ZERO;
      long low = digits.longValue();
      to.words()[i] = to.kind() == TypeKind.DECIMAL ? low : 0;
      if (to.kind() == TypeKind.WIDE_DECIMAL) {
        to.child(0).words()[i] = low;
        to.child(1).words()[i] = digits.shiftRight(Long.SIZE).longValue() ^ (low >> 63);
      }
    }
  }
}
