package dev.sheaf.testing;

import dev.sheaf.RecordReader;
import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.internal.Configuration;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.internal.scan.Columns;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.internal.scan.Selection;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Writes and reads whole streams in memory. */
public final class Streams {
  /** Enough records to take a writer past the row layout and into column frames. */
  public static final int PAST_ROW_LAYOUT = 64;

  private Streams() {}

  /** A new Sheaf that trusts every class. */
  public static Sheaf trusting() {
    return trusting(false);
  }

  public static Sheaf trusting(boolean brief) {
    return Sheaf.builder().briefDescriptions(brief).allow("**").build();
  }

  public static byte[] write(Sheaf sheaf, List<?> records) {
    return write(sheaf, records, Integer.MAX_VALUE);
  }

  public static byte[] write(Sheaf sheaf, List<?> records, int flushEvery) {
    var out = new ByteArrayOutputStream();
    try (RecordWriter<Object> writer = sheaf.writer(out)) {
      int written = 0;
      for (Object record : records) {
        writer.write(record);
        if (++written % flushEvery == 0) {
          writer.flush();
        }
      }
    }
    return out.toByteArray();
  }

  public static List<Object> read(Sheaf sheaf, byte[] bytes) {
    return read(sheaf, new ByteArrayInputStream(bytes));
  }

  public static List<Object> read(Sheaf sheaf, InputStream in) {
    List<Object> records = new ArrayList<>();
    readInto(records, sheaf, in);
    return records;
  }

  /** Leaves in {@code records} what was handed out before any failure. */
  public static void readInto(List<Object> records, Sheaf sheaf, InputStream in) {
    try (RecordReader<Object> reader = sheaf.reader(in, Object.class)) {
      reader.forEach(records::add);
    }
  }

  public static byte[] join(List<byte[]> parts) {
    var out = new ByteArrayOutputStream();
    parts.forEach(out::writeBytes);
    return out.toByteArray();
  }

  /** Reads the records at the wanted positions, and skips as many of the others as a scan can. */
  public static Map<Integer, Object> scan(Sheaf sheaf, byte[] bytes, IntPredicate wanted) {
    Configuration configuration = Configuration.of(sheaf);
    OpenReader reader =
        configuration
            .engine()
            .reader(new ByteArrayInputStream(bytes), configuration.finder(Object.class, null));
    Map<Integer, Object> records = new TreeMap<>();
    reader.where(
        Object.class,
        new ScanFilter() {
          @Override
          public boolean test(Object record) {
            return wanted.test(records.size() + (int) reader.passedOver());
          }

          @Override
          public boolean readsColumns() {
            return true;
          }

          @Override
          public Selection select(Columns frame) {
            int first = records.size() + (int) reader.passedOver();
            return new Chosen(
                IntStream.range(0, frame.rowCount())
                    .filter(row -> wanted.test(first + row))
                    .boxed()
                    .toList());
          }
        });
    for (Object record = reader.read(); record != OpenReader.END; record = reader.read()) {
      records.put(records.size() + (int) reader.passedOver(), record);
    }
    return records;
  }

  private record Chosen(List<Integer> rows) implements Selection {
    @Override
    public int size() {
      return rows.size();
    }

    @Override
    public int row(int index) {
      return rows.get(index);
    }

    @Override
    public boolean isCertain(int row) {
      return true;
    }
  }
}
