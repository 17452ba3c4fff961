package dev.sheaf.testing;

import dev.sheaf.RecordReader;
import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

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
}
