package dev.sheaf.internal.scan;

import dev.sheaf.SheafException;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values at one path, by row. Where the columns cannot say what a built record would hold, or
 * the vector cannot hold that exactly, the value is unknown.
 */
public abstract class Vector {
  public static final byte PRESENT = 0;
  public static final byte NULL = 1;
  public static final byte UNKNOWN = 2;

  /**
   * How the caller converts stored values.
   *
   * @param only the one class that the caller accepts, if it refuses others that a vector can hold
   * @param convert turns a value that the vector cannot take from its columns into what it holds,
   *     or null. It throws a {@link SheafException} for one that does not fit.
   */
  public record Reading(@Nullable Class<?> only, Function<Object, @Nullable Object> convert) {}

  final int rowCount;
  private final Reading reading;
  private byte @Nullable [] states;
  private boolean hasUnknown;

  Vector(int rowCount, Reading reading) {
    this.rowCount = rowCount;
    this.reading = reading;
  }

  /** The state of each row, or null if every value is present. */
  public final byte @Nullable [] states() {
    return states;
  }

  public final boolean hasUnknown() {
    return hasUnknown;
  }

  /** Whether a row's value is null or unknown. */
  public boolean isNull(int row) {
    return states != null && states[row] != PRESENT;
  }

  final void mark(int row, byte state) {
    if (states == null) {
      states = new byte[rowCount];
    }
    states[row] = state;
    hasUnknown |= state == UNKNOWN;
  }

  final void mark(Rows rows, byte state) {
    for (int i = 0; i < rows.size(); i++) {
      mark(rows.row(i), state);
    }
  }

  final boolean accepts(Class<?> type) {
    return reading.only == null || reading.only == type;
  }

  /** Takes a column of a primitive, its box or {@code String} as it is, if it can. */
  boolean takeColumn(Class<?> box, Source column, Rows rows) {
    return false;
  }

  /** Takes the columns of a type as they are, if it can. */
  boolean takeColumns(ReadSite site, Rows rows) {
    Codec codec = site.codec();
    return codec.plan() == null
        && accepts(codec.type())
        && takeColumn(codec.type(), site.columns().get(0), rows);
  }

  /** Sets one value, as {@link Reading#convert} gave it. */
  abstract void put(int row, Object value);

  /** Takes the values of a field that is not a place. */
  final boolean take(Class<?> box, Source column, Rows rows) {
    return accepts(box) && takeColumn(box, column, rows);
  }

  /** Takes the values of one type at a place. The JDK's rarer ones are built, and converted. */
  boolean take(ReadSite site, Rows rows) {
    if (takeColumns(site, rows)) {
      return true;
    }
    Codec codec = site.codec();
    boolean small = codec.nature() == Codec.Nature.VALUE || codec.nature() == Codec.Nature.LEAF;
    if (codec.plan() != null
        || !small
        || site.columns().get(0) instanceof StringSource
        || site.columns().stream().anyMatch(Vector::needsWholeRecord)) {
      return false;
    }
    ValueReader reader = site.reader();
    for (int i = 0, at = 0; i < rows.size(); i++, at++) {
      if (at < rows.position(i)) {
        reader.skip(rows.position(i) - at);
        at = rows.position(i);
      }
      convert(rows.row(i), reader.read());
    }
    site.columns().stream().filter(Source::isInFrame).forEach(Source::rewind);
    return true;
  }

  /** A long string may repeat an earlier one of its record, and so can be read only within that. */
  static boolean needsWholeRecord(Source column) {
    return column instanceof StringSource strings && strings.hasLongStrings();
  }

  final void convert(int row, @Nullable Object stored) {
    try {
      Object value = stored == null ? null : reading.convert.apply(stored);
      if (value == null) {
        mark(row, NULL);
      } else {
        put(row, value);
      }
    } catch (SheafException e) {
      mark(row, UNKNOWN); // Testing the built record raises the error, if it reads this value.
    }
  }
}
