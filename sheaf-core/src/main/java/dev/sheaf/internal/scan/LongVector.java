package dev.sheaf.internal.scan;

import dev.sheaf.internal.codec.PackedDates;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.stats.BoundType;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Set;

/** Values that are one integer each. */
public final class LongVector extends Vector {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long MAX_SECONDS = Long.MAX_VALUE / MICROS_PER_SECOND - SECONDS_PER_DAY;

  /** What the integers stand for. */
  public enum Unit {
    TRUTH(Boolean.class),
    BYTE(Byte.class),
    SHORT(Byte.class, Short.class),
    INT(Byte.class, Short.class, Integer.class),
    LONG(Byte.class, Short.class, Integer.class, Long.class),
    /** Days since 1970 that fit an int. */
    DAYS(LocalDate.class),
    /** Microseconds since 1970, rounded down, with a local time taken as UTC. */
    MICROS(Instant.class, Timestamp.class, LocalDateTime.class);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<Class<?>> types;

    Unit(Class<?>... types) {
      this.types = Set.of(types);
    }
  }

  private final Unit unit;
  private long[] values = {};

  LongVector(int rowCount, Unit unit, Reading reading) {
    super(rowCount, reading);
    this.unit = unit;
  }

  /** The values by row. The array may be longer than the number of rows. */
  public long[] values() {
    if (values.length < rowCount) {
      values = new long[rowCount];
    }
    return values;
  }

  @Override
  boolean takeColumn(Class<?> box, Source column, Rows rows) {
    return unit.types.contains(box) && take(rows.longsIn(column), rows);
  }

  boolean takeSizes(long[] sizes, Rows rows) {
    return unit == Unit.INT && take(sizes, rows);
  }

  private boolean take(long[] stored, Rows rows) {
    if (unit == Unit.DAYS) {
      takeDays(stored, rows);
    } else if (rows.isAll()) {
      values = stored;
    } else {
      long[] byRow = values();
      for (int i = 0; i < rows.size(); i++) {
        byRow[rows.row(i)] = stored[rows.position(i)];
      }
    }
    return true;
  }

  private void takeDays(long[] dates, Rows rows) {
    long[] byRow = values();
    for (int i = 0; i < rows.size(); i++) {
      long day = PackedDates.epochDay(dates[rows.position(i)]);
      byRow[rows.row(i)] = day;
      if (day != (int) day) {
        mark(rows.row(i), UNKNOWN);
      }
    }
  }

  @Override
  boolean takeColumns(ReadSite site, Rows rows) {
    if (unit != Unit.MICROS) {
      return super.takeColumns(site, rows);
    }
    if (site.codec().plan() != null || !unit.types.contains(site.codec().type())) {
      return false;
    }
    boolean local = site.codec().type() == LocalDateTime.class;
    boolean legacy = site.codec().type() == Timestamp.class;
    long[] firsts = rows.longsIn(site.columns().get(0));
    long[] nanos = rows.longsIn(site.columns().get(1));
    long[] byRow = values();
    for (int i = 0; i < rows.size(); i++) {
      long first = firsts[rows.position(i)];
      long second = local ? PackedDates.epochDay(first) * SECONDS_PER_DAY : first;
      long nano = nanos[rows.position(i)];
      byRow[rows.row(i)] = second * MICROS_PER_SECOND + nano / 1000;
      if (nano < 0 || second > MAX_SECONDS || second < -MAX_SECONDS) {
        mark(rows.row(i), UNKNOWN);
      } else if (legacy && second < BoundType.CALENDARS_AGREE) {
        convert(rows.row(i), Timestamp.from(Instant.ofEpochSecond(second, nano)));
      }
    }
    return true;
  }

  @Override
  void put(int row, Object value) {
    values()[row] = value instanceof Boolean truth ? (truth ? 1 : 0) : ((Number) value).longValue();
  }
}
