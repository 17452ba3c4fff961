package dev.sheaf.spark.internal.source;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sheaf.SheafException;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The files behind a table, and what their ends say. It is made once, on the driver. */
record Listing(String name, Configuration conf, List<File> files, SharedSchema schema) {

  record File(String path, long size, long records, ByteBuffer outline) {}

  static Listing of(CaseInsensitiveStringMap options) {
    Configuration conf = SparkSession.active().sessionState().newHadoopConf();
    options.asCaseSensitiveMap().forEach(conf::set);
    try {
      List<String> paths = paths(options);
      List<Path> found = new ArrayList<>();
      for (String path : paths) {
        find(new Path(path), conf, found);
      }
      String name = String.join(", ", paths);
      if (found.isEmpty()) {
        throw new SheafException("There are no object files at " + name, null);
      }
      List<File> files = found.parallelStream().map(path -> describe(path, conf)).toList();
      return new Listing(
          name, conf, files, new SharedSchema(files.stream().map(File::outline).toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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

  private static void find(Path glob, Configuration conf, List<Path> found) throws IOException {
    FileSystem files = glob.getFileSystem(conf);
    FileStatus[] matches = files.globStatus(glob);
    if (matches == null) {
      throw new FileNotFoundException(files.makeQualified(glob) + " does not exist");
    }
    for (FileStatus match : matches) {
      if (match.getPath().getName().equals(glob.getName()) || isVisible(match.getPath())) {
        collect(match, files, found);
      }
    }
  }

  private static void collect(FileStatus status, FileSystem files, List<Path> found)
      throws IOException {
    if (!status.isDirectory()) {
      found.add(status.getPath());
      return;
    }
    FileStatus[] entries = files.listStatus(status.getPath(), Listing::isVisible);
    Arrays.sort(entries);
    for (FileStatus entry : entries) {
      collect(entry, files, found);
    }
  }

  private static boolean isVisible(Path path) {
    return !path.getName().startsWith("_") && !path.getName().startsWith(".");
  }

  private static File describe(Path path, Configuration conf) {
    try (ObjectFileReader file = HadoopFile.open(path, conf)) {
      return new File(
          path.toString(), file.size(), file.records(), SharedSchema.encode(file.outline()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
