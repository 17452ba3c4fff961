package dev.sheaf.spark.internal.source;

import dev.sheaf.SheafException;
import dev.sheaf.spark.internal.files.HadoopFile;
import dev.sheaf.store.internal.file.FileReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.jspecify.annotations.Nullable;

/**
 * Files that tell the planner a size by their rows. Spark broadcasts a table whose files are small,
 * and a hundred million rising ids pack into less than a megabyte.
 */
final class SizedRelation extends HadoopFsRelation {
  private static final long serialVersionUID = 1;

  /** About what Parquet takes for a column of ids. */
  private static final int MIN_ROW_BYTES = 4;

  private static final int SAMPLED_FILES = 3;

  private final long size;

  /** Returns the relation itself unless its files have under four bytes for each row. */
  static HadoopFsRelation of(HadoopFsRelation files) {
    if (files instanceof SizedRelation
        || !(files.location() instanceof PartitioningAwareFileIndex)) {
      return files;
    }
    double factor = MIN_ROW_BYTES * rowsPerByte(files);
    return factor > 1
        ? new SizedRelation(files, (long) (factor * (double) files.sizeInBytes()))
        : files;
  }

  private static double rowsPerByte(HadoopFsRelation files) {
    Configuration conf =
        files.sparkSession().sessionState().newHadoopConfWithOptions(files.options());
    String[] paths = files.inputFiles();
    Arrays.sort(paths);
    int count = Math.min(SAMPLED_FILES, paths.length);
    double rows = 0;
    double bytes = 1;
    for (int i = 0; i < count; i++) {
      String path = paths[(2 * i + 1) * paths.length / (2 * count)];
      try (FileReader file = HadoopFile.open(new Path(URI.create(path)), conf)) {
        rows += (double) file.records();
        bytes += (double) file.size();
      } catch (IOException | UncheckedIOException | SheafException ignored) {
        // The scan reports the unreadable file, or skips it under ignoreCorruptFiles.
      }
    }
    return rows / bytes;
  }

  private SizedRelation(HadoopFsRelation files, long size) {
    super(
        files.location(),
        files.partitionSchema(),
        files.dataSchema(),
        files.bucketSpec(),
        files.fileFormat(),
        files.options(),
        files.sparkSession());
    this.size = size;
  }

  @Override
  public long sizeInBytes() {
    return size;
  }

  /** The optimiser would drop a change to a relation that equals the old one. */
  @Override
  public boolean canEqual(Object other) {
    return other instanceof SizedRelation;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SizedRelation && super.equals(other);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(size);
  }
}
