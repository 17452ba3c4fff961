package dev.sheaf.internal.scan;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.LazyStrings;
import dev.sheaf.internal.frame.ScannedStrings;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Strings, and enum constants as their names. Rows with one code have one string. */
public final class TextVector extends Vector {
  /** The strings of one column, whose codes start at {@code first}. */
  private record Entries(int first, IntFunction<@Nullable String> texts) {}

  private final List<Entries> columns = new ArrayList<>(1);
  private long[] codes = {};
  private int codeCount;
  private boolean repeats;
  private @Nullable String[] built = {};
  private @Nullable LazyStrings plain;
  private @Nullable String @Nullable [] converted;
  private int convertedFirst;

  TextVector(int rowCount, Reading reading) {
    super(rowCount, reading);
  }

  /** The code of each row that has a value. The array may be longer than the number of rows. */
  public long[] codes() {
    if (codes.length < rowCount) {
      codes = new long[rowCount];
    }
    return codes;
  }

  public int codeCount() {
    return codeCount;
  }

  /** Whether several rows may have one code. */
  public boolean repeats() {
    return repeats;
  }

  /** The bytes behind the codes, where those are all of one column without a dictionary. */
  public @Nullable LazyStrings plain() {
    return columns.size() == 1 ? plain : null;
  }

  /** A row's string, or null if its value is null or unknown. */
  public @Nullable String text(int row) {
    if (super.isNull(row)) {
      return null;
    }
    int code = (int) codes[row];
    if (built.length < codeCount) {
      built = new String[codeCount];
    }
    if (built[code] == null) {
      built[code] = build(code);
    }
    return built[code];
  }

  /** For each code, whether it stands for this string. All false if some value is unknown. */
  boolean[] codesOf(String text) {
    boolean[] equal = new boolean[codeCount];
    for (int code = 0; !hasUnknown() && code < codeCount; code++) {
      equal[code] = text.equals(build(code));
    }
    return equal;
  }

  private @Nullable String build(int code) {
    int column = columns.size() - 1;
    while (columns.get(column).first > code) {
      column--;
    }
    return columns.get(column).texts.apply(code - columns.get(column).first);
  }

  @Override
  public boolean isNull(int row) {
    LazyStrings only = plain();
    return only == null ? text(row) == null : super.isNull(row) || only.isNull((int) codes[row]);
  }

  @Override
  boolean takeColumn(Class<?> box, Source column, Rows rows) {
    if (box == Character.class) {
      long[] units = rows.longsIn(column);
      long union = 0;
      for (int i = column.count() - 1; i >= 0; i--) {
        union |= units[i];
      }
      int count = 1 + ByteSource.checkCount(union, Character.MAX_VALUE);
      add(unit -> String.valueOf((char) unit), count, units, rows);
      return true;
    }
    if (box != String.class) {
      return false;
    }
    rows.checkWithin(column);
    ScannedStrings strings = ((StringSource) column).scanned();
    LazyStrings texts = strings.texts();
    long[] stored = strings.codes();
    plain = stored == null ? texts : null;
    add(texts::get, texts.size(), stored, rows);
    for (int i = 0; texts.hasLong() && i < rows.size(); i++) {
      if (stored != null || texts.isLong(rows.position(i))) {
        mark(rows.row(i), UNKNOWN);
      }
    }
    return true;
  }

  @Override
  boolean takeColumns(ReadSite site, Rows rows) {
    Plan plan = site.codec().plan();
    if (plan == null || plan.form() != Plan.Form.ENUM) {
      return super.takeColumns(site, rows);
    }
    if (site.codec().type().isEnum() && !accepts(site.codec().type())) {
      return false; // Without its class, a constant is no more than its name.
    }
    List<String> names = plan.constants();
    add(names::get, names.size(), rows.longsIn(site.columns().get(0)), rows);
    return true;
  }

  @Override
  void put(int row, Object value) {
    if (converted == null) {
      converted = new String[rowCount];
      @Nullable String[] byRow = converted;
      convertedFirst = codeCount;
      columns.add(new Entries(codeCount, code -> byRow[code]));
      codeCount += rowCount;
    }
    converted[row] = (String) value;
    codes()[row] = convertedFirst + (long) row;
  }

  private void add(
      IntFunction<@Nullable String> texts, int count, long @Nullable [] stored, Rows rows) {
    if (stored != null && rows.isAll()) {
      checkCodes(stored, rows.size(), count);
      codes = stored;
    } else {
      long[] byRow = codes();
      for (int i = 0; i < rows.size(); i++) {
        int position = rows.position(i);
        int code = stored == null ? position : ByteSource.checkCount(stored[position], count - 1);
        byRow[rows.row(i)] = (long) codeCount + code;
      }
    }
    columns.add(new Entries(codeCount, texts));
    codeCount += count;
    repeats |= stored != null;
  }

  /**
   * Rejects codes outside the dictionary here, so that callers can index arrays by them without
   * checks.
   */
  private static void checkCodes(long[] codes, int size, int count) {
    long last = count - 1L;
    long union = 0;
    for (int i = 0; i < size; i++) {
      union |= codes[i] | (last - codes[i]);
    }
    if (union < 0) {
      throw new MalformedException("a code is not in its dictionary");
    }
  }
}
