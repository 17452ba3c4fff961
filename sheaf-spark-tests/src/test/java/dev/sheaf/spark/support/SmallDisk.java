package dev.sheaf.spark.support;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.TaskContext;

/**
 * The local file system as {@code small:}, with little room. In a folder named {@code
 * room-BYTES-ATTEMPTS}, each task's first attempts can write that many bytes to a file.
 */
public final class SmallDisk extends RawLocalFileSystem {
  public static final String SETTING = "spark.hadoop.fs.small.impl";
  public static final String FULL = "No space left on device";

  /** A path in the folder. */
  public static String path(java.nio.file.Path folder, long bytes, int attempts) {
    return "small://" + folder.resolve("room-" + bytes + "-" + attempts);
  }

  @Override
  public URI getUri() {
    return URI.create("small:///");
  }

  @Override
  public String getScheme() {
    return "small";
  }

  @Override
  protected OutputStream createOutputStreamWithMode(Path file, boolean append, FsPermission mode)
      throws IOException {
    OutputStream stream = super.createOutputStreamWithMode(file, append, mode);
    String name = file.toString();
    TaskContext task = TaskContext.get();
    if (task == null
        || task.attemptNumber()
            >= Long.parseLong(name.replaceAll(".*/room-\\d+-(\\d+)/.*", "$1"))) {
      return stream;
    }
    return new FilterOutputStream(stream) {
      private long room = Long.parseLong(name.replaceAll(".*/room-(\\d+)-.*", "$1"));

      @Override
      public void write(int value) throws IOException {
        if (room-- <= 0) {
          throw new IOException(FULL);
        }
        out.write(value);
      }
    };
  }
}
