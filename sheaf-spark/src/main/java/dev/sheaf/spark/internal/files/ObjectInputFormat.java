package dev.sheaf.spark.internal.files;

import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.spark.internal.Settings;
import dev.sheaf.sql.Expression;
import dev.sheaf.store.internal.file.Block;
import dev.sheaf.store.internal.file.BlockRecords;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of an object file that start in a split. */
public final class ObjectInputFormat extends FileInputFormat<NullWritable, Object> {
  /** The names of the expected class, and then of the others to trust. */
  public static final String CLASSES = "sheaf.files.classes";

  /** The text of the expression that records must pass, if there is one. */
  public static final String FILTER = "sheaf.files.filter";

  /** Called by Spark. */
  public ObjectInputFormat() {}

  @Override
  public RecordReader<NullWritable, Object> createRecordReader(
      InputSplit split, TaskAttemptContext task) {
    return new Reader();
  }

  /** By name, so that records come back in the order of the partitions that were saved. */
  @Override
  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    Path[] paths = getInputPaths(job);
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), paths, job.getConfiguration());
    List<FileStatus> files = FileFinder.find(List.of(paths), job.getConfiguration());
    for (FileStatus file : files) {
      if (file.getLen() == 0) { // Spark would drop its split, and no task would find it cut off.
        HadoopFile.open(file.getPath(), job.getConfiguration()).close();
      }
    }
    files.sort(Comparator.comparing(FileStatus::getPath));
    return files;
  }

  private static final class Reader extends RecordReader<NullWritable, Object> {
    private @Nullable BlockRecords<?> records;
    private @Nullable Object record;
    private long total;
    private long done;

    @Override
    public void initialize(InputSplit any, TaskAttemptContext task) throws IOException {
      SparkConf conf = SparkEnv.get().conf();
      Settings.Setup setup = new Settings(conf).setup(null);
      FileTrust finder = FileTrust.of(task.getConfiguration().getStrings(CLASSES), conf, setup);

      Class<?> type = finder.expected().get(0);
      String filter = task.getConfiguration().getRaw(FILTER); // With no ${...} replaced.
      ScanFilter scanFilter =
          filter == null ? null : ScanFilter.of(Expression.compile(filter, type));
      FileSplit split = (FileSplit) any;
      ObjectFileReader file =
          ObjectFileReader.of(HadoopFile.open(split.getPath(), task.getConfiguration()));
      List<Block> blocks = file.blocks(split.getStart(), split.getStart() + split.getLength());
      total = blocks.stream().mapToLong(Block::records).sum();
      records = file.read(blocks, type, scanFilter, in -> setup.engine().reader(in, finder));
    }

    @Override
    public boolean nextKeyValue() {
      if (records == null || !records.hasNext()) {
        return false;
      }
      record = records.next();
      done++;
      return true;
    }

    @Override
    public NullWritable getCurrentKey() {
      return NullWritable.get();
    }

    @Override
    public @Nullable Object getCurrentValue() {
      return record;
    }

    @Override
    public float getProgress() {
      return total == 0 ? 1 : (float) done / total;
    }

    @Override
    public void close() {
      if (records != null) {
        records.close();
      }
    }
  }
}
