package dev.sheaf.spark.internal.files;

import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** An object file on any Hadoop file system. */
public final class HadoopFile extends FileAccess {
  private final FSDataInputStream in;

  private HadoopFile(Path path, long size, FSDataInputStream in) {
    super(path.toString(), size);
    this.in = in;
  }

  public static ObjectFileReader open(Path path, Configuration conf) throws IOException {
    FileSystem files = path.getFileSystem(conf);
    long size = files.getFileStatus(path).getLen();
    return ObjectFileReader.open(new HadoopFile(path, size, files.open(path)));
  }

  /** Not a positioned read, which on several file systems opens the file anew. */
  @Override
  protected void readFully(long offset, byte[] bytes, int from, int length) throws IOException {
    if (in.getPos() != offset) {
      in.seek(offset);
    }
    in.readFully(bytes, from, length);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
