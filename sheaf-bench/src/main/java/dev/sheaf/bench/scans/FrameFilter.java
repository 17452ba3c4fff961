package dev.sheaf.bench.scans;

import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.bench.expressions.Line;
import dev.sheaf.internal.Configuration;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.internal.scan.Columns;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.internal.scan.Selection;
import dev.sheaf.sql.Expression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A scan of frames in memory that counts the rows which pass, where a reader would build them. */
public final class FrameFilter {
  private final Sheaf sheaf = Sheaf.create();
  private final byte[] frames;

  public FrameFilter(Line[] rows) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (RecordWriter<Line> writer = sheaf.writer(out)) {
      for (Line row : rows) {
        writer.write(row);
      }
    }
    frames = out.toByteArray();
  }

  public LongSupplier counter(String text) {
    Expression<Line> filter = Expression.compile(text, Line.class);
    Configuration configuration = Configuration.of(sheaf);
    return () -> {
      Counter counter = new Counter(ScanFilter.of(filter));
      OpenReader reader =
          configuration
              .engine()
              .reader(new ByteArrayInputStream(frames), configuration.finder(Line.class, null))
              .where(Line.class, counter);
      while (reader.read() != OpenReader.END) {
        counter.kept++;
      }
      return counter.kept;
    };
  }

  /** Takes the rows that are known to pass out of each selection. The others are built as usual. */
  private static final class Counter implements ScanFilter, Selection {
    private final ScanFilter scanFilter;
    private int[] open = {};
    private int size;
    long kept;

    Counter(ScanFilter scanFilter) {
      this.scanFilter = scanFilter;
    }

    @Override
    public boolean test(@Nullable Object record) {
      return scanFilter.test(record);
    }

    @Override
    public boolean readsColumns() {
      return true;
    }

    @Override
    public Selection select(Columns frame) {
      Selection chosen = scanFilter.select(frame);
      open = open.length < chosen.size() ? new int[2 * chosen.size()] : open;
      size = 0;
      for (int i = 0; i < chosen.size(); i++) {
        if (!chosen.isCertain(chosen.row(i))) {
          open[size++] = chosen.row(i);
        }
      }
      kept += chosen.size() - size;
      return this;
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public int row(int index) {
      return open[index];
    }

    @Override
    public boolean isCertain(int row) {
      return false;
    }
  }
}
