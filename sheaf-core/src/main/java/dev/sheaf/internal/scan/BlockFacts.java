package dev.sheaf.internal.scan;

import dev.sheaf.internal.stats.Statistics;
import dev.sheaf.internal.stats.ValueBounds;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a block's statistics say of the records that would be built from it. */
public final class BlockFacts {
  private final FileFacts file;
  private final long records;
  private final Function<String, Statistics.@Nullable Field> statistics;

  /** Takes a function that returns the block's statistics for a path. */
  public BlockFacts(
      FileFacts file, long records, Function<String, Statistics.@Nullable Field> statistics) {
    this.file = file;
    this.records = records;
    this.statistics = statistics;
  }

  /**
   * The nulls on the way to a field, and the bounds of its other values. Returns null unless those
   * account for every record.
   *
   * @param only the one class that the caller accepts there, if it refuses others
   */
  public Statistics.@Nullable Field at(List<String> fields, @Nullable Class<?> only) {
    if (!file.keeps(fields, only)) {
      return null;
    }
    StringBuilder path = new StringBuilder();
    long nulls = 0;
    ValueBounds bounds = null;
    for (int depth = 0; depth <= fields.size(); depth++) {
      Statistics.Field field = statistics.apply(path.toString());
      nulls += field == null ? 0 : field.nulls();
      bounds = field == null ? null : field.bounds();
      path.append('.').append(depth < fields.size() ? fields.get(depth) : "");
    }
    long values = bounds == null ? 0 : bounds.count();
    return nulls + values == records ? new Statistics.Field(nulls, bounds) : null;
  }

  /** Whether every record is null or of the expected type. */
  public boolean isOfType() {
    return file.keeps(List.of(), null);
  }
}
