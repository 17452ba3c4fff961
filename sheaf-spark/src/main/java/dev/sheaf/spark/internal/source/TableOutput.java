package dev.sheaf.spark.internal.source;

import dev.sheaf.spark.internal.Checked;
import dev.sheaf.spark.internal.column.BatchBuilder;
import dev.sheaf.spark.internal.column.ColumnTypes;
import dev.sheaf.spark.internal.files.HadoopFile;
import dev.sheaf.store.internal.column.ColumnPacker;
import dev.sheaf.store.internal.file.TableFileWriter;
import dev.sheaf.store.internal.packing.ByteStrings.Compressor;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Writes a task's rows as table files, where Spark's commit protocol wants them. */
final class TableOutput extends OutputWriterFactory {
  private static final long serialVersionUID = 1;

  private static final String COMPRESSION = "compression";
  private static final String GROUP_SIZE = "rowGroupSize";
  private static final long MAX_GROUP_BYTES = 512 << 20;

  /** A batch ends at this size before packing, if its rows are large. */
  private static final int BATCH_BYTES = 4 << 20;

  private final Compressor compressor;
  private final long groupBytes;

  /** Returns Spark's type, so that verifying {@link SheafSource} does not load this one. */
  static OutputWriterFactory of(scala.collection.immutable.Map<String, String> options) {
    return new TableOutput(Options.of(options));
  }

  private TableOutput(CaseInsensitiveStringMap options) {
    String codec = options.getOrDefault(COMPRESSION, "lz4");
    compressor = codec.equalsIgnoreCase("zstd") ? Compressor.ZSTD : Compressor.LZ4;
    if (!codec.equalsIgnoreCase(compressor.name())) {
      throw invalid(COMPRESSION, codec, "lz4 or zstd");
    }
    String size = options.get(GROUP_SIZE);
    groupBytes =
        size == null ? TableFileWriter.DEFAULT_GROUP_BYTES : JavaUtils.byteStringAsBytes(size);
    if (groupBytes > MAX_GROUP_BYTES) {
      throw invalid(GROUP_SIZE, groupBytes, "a size of up to 512m");
    }
  }

  private static IllegalArgumentException invalid(String option, Object value, String allowed) {
    return new IllegalArgumentException(
        "The sheaf source's option %s cannot be %s. Use %s".formatted(option, value, allowed));
  }

  @Override
  public String getFileExtension(TaskAttemptContext task) {
    return HadoopFile.EXTENSION;
  }

  @Override
  public OutputWriter newInstance(String path, StructType schema, TaskAttemptContext task) {
    try {
      return new Writer(path, schema, task);
    } catch (IOException e) {
      throw Checked.sneak(e);
    }
  }

  private final class Writer extends OutputWriter {
    private final String path;
    private final BatchBuilder batch;
    private final OutputStream out;
    private final TableFileWriter file;

    /** Spark also closes the writer of a task that has failed, perhaps halfway through a row. */
    private boolean sound = true;

    Writer(String path, StructType schema, TaskAttemptContext task) throws IOException {
      this.path = path;
      batch = new BatchBuilder(schema);
      out = HadoopFile.create(new Path(path), task.getConfiguration());
      file =
          new TableFileWriter(
              out, ColumnTypes.of(schema), schema.json(), new ColumnPacker(compressor), groupBytes);
    }

    @Override
    public void write(InternalRow row) {
      sound = false;
      batch.add(row);
      if (batch.rows() == TableFileWriter.MAX_BATCH_ROWS || batch.bytes() >= BATCH_BYTES) {
        endBatch();
      }
      sound = true;
    }

    private void endBatch() {
      try {
        file.write(batch.rows(), batch.columns());
      } catch (IOException e) {
        throw Checked.sneak(e);
      }
      batch.clear();
    }

    @Override
    public void close() {
      try (out) {
        if (sound) {
          sound = false;
          if (batch.rows() > 0) {
            endBatch();
          }
          file.finish();
        }
      } catch (IOException e) {
        throw Checked.sneak(e);
      }
    }

    @Override
    public String path() {
      return path;
    }
  }
}
