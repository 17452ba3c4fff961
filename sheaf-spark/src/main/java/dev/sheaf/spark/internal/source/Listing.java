package dev.sheaf.spark.internal.source;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sheaf.SheafException;
import dev.sheaf.spark.internal.files.FileFinder;
import dev.sheaf.spark.internal.files.HadoopFile;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** The files behind a table, and what their ends say. It is made once, on the driver. */
record Listing(Configuration conf, List<File> files, SharedSchema schema) {

  record File(String path, long size, long modified, long records) implements Serializable {
    /** Refuses a file that was replaced, of which a task's range would cover only a part. */
    ObjectFileReader open(Configuration conf) throws IOException {
      ObjectFileReader file = HadoopFile.open(new Path(path), conf);
      if (file.size() != size || file.records() != records) {
        file.close();
        throw new SheafException(
            path
                + " has changed since it was loaded. Load it again, create the view again, or run REFRESH TABLE",
            null);
      }
      return file;
    }
  }

  private record Described(File file, ByteBuffer outline) {}

  static Listing of(SparkSession session, CaseInsensitiveStringMap options) {
    Configuration conf = session.sessionState().newHadoopConf();
    options.asCaseSensitiveMap().forEach(conf::set);
    try {
      List<String> paths = paths(options);
      List<Described> found =
          FileFinder.find(paths.stream().map(Path::new).toList(), conf).parallelStream()
              .map(status -> describe(status, conf))
              .toList();
      if (found.isEmpty()) {
        throw new SheafException("There are no object files at " + String.join(", ", paths), null);
      }
      return new Listing(
          conf,
          found.stream().map(Described::file).toList(),
          new SharedSchema(found.stream().map(Described::outline).toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** By the files alone, so that Spark finds its cache and reuses a scan from another load. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Listing listing && files.equals(listing.files);
  }

  @Override
  public int hashCode() {
    return files.get(0).hashCode();
  }

  /** Spark passes several paths as a JSON array. */
  private static List<String> paths(CaseInsensitiveStringMap options) throws IOException {
    List<String> paths =
        new ArrayList<>(
            List.of(
                new ObjectMapper().readValue(options.getOrDefault("paths", "[]"), String[].class)));
    if (options.containsKey("path")) {
      paths.add(options.get("path"));
    }
    if (paths.isEmpty()) {
      throw new SheafException("Name the files to read, as in load(path)", null);
    }
    return paths;
  }

  private static Described describe(FileStatus status, Configuration conf) {
    Path path = status.getPath();
    try (ObjectFileReader file = HadoopFile.open(path, conf)) {
      return new Described(
          new File(path.toString(), file.size(), status.getModificationTime(), file.records()),
          SharedSchema.encode(file.outline()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
