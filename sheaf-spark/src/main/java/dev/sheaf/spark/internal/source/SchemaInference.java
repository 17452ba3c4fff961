package dev.sheaf.spark.internal.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sheaf.DamagedDataException;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.spark.internal.Checked;
import dev.sheaf.spark.internal.ScalaLists;
import dev.sheaf.spark.internal.files.HadoopFile;
import dev.sheaf.sql.internal.stored.StoredSchema;
import dev.sheaf.store.internal.file.FileReader;
import dev.sheaf.store.internal.file.ObjectFileReader;
import dev.sheaf.store.internal.file.TableFileReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.collection.Seq;

/**
 * Finds the schema of the files that Spark has listed. One table file is read, unless the user asks
 * to merge them. An object file knows only the classes that it holds, so all are read.
 */
final class SchemaInference {
  private static final Logger LOG = LoggerFactory.getLogger(SheafSource.class);
  private static final int THREADS = 8;

  private final Configuration conf;
  private final FileSourceOptions tolerance;
  private final Set<String> tables = new LinkedHashSet<>();
  private final Set<ByteBuffer> outlines = new LinkedHashSet<>();
  private boolean holdsObjects;

  /** What a file's end says: Spark's schema for a table, or the outline of objects. */
  private record Footer(@Nullable String table, @Nullable ByteBuffer outline, long records) {}

  private SchemaInference(Configuration conf, FileSourceOptions tolerance) {
    this.conf = conf;
    this.tolerance = tolerance;
  }

  /** Returns null if no file has a schema. */
  static @Nullable StructType infer(
      SparkSession session,
      scala.collection.immutable.Map<String, String> options,
      Seq<FileStatus> listed) {
    RelationRule.addTo(session);
    if (listed.isEmpty()) {
      LOG.warn("There are no files to load. If they are in subfolders, set recursiveFileLookup");
    }
    Configuration conf = session.sessionState().newHadoopConfWithOptions(options);
    SchemaInference inference = new SchemaInference(conf, new FileSourceOptions(options));
    try {
      Queue<FileStatus> files = inOrder(ScalaLists.toList(listed));
      while (!files.isEmpty() && inference.tables.isEmpty() && inference.outlines.isEmpty()) {
        inference.add(inference.footerOf(files.remove()));
      }
      if (inference.tables.isEmpty() || Options.of(options).getBoolean("mergeSchema", false)) {
        inference.readTogether(files);
      }
      return inference.merge(session.sessionState().conf().caseSensitiveAnalysis());
    } catch (IOException e) {
      throw Checked.sneak(e);
    }
  }

  /**
   * Spark passes over empty files, such as a folder's marker. One with Sheaf's extension has lost
   * its data, so it comes first, to be refused.
   */
  private static Queue<FileStatus> inOrder(List<FileStatus> files) {
    return files.stream()
        .filter(
            file -> file.getLen() > 0 || file.getPath().getName().endsWith(HadoopFile.EXTENSION))
        .sorted(
            Comparator.comparing((FileStatus file) -> file.getLen() > 0)
                .thenComparing(FileStatus::getPath))
        .collect(Collectors.toCollection(ArrayDeque::new));
  }

  /** Pool threads do not inherit the caller's Hadoop user, so each file is opened as that user. */
  private void readTogether(Queue<FileStatus> files) throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      Queue<Future<@Nullable Footer>> footers = new ArrayDeque<>();
      for (FileStatus file : files) {
        PrivilegedExceptionAction<@Nullable Footer> reading = () -> footerOf(file);
        footers.add(threads.submit(() -> user.doAs(reading)));
      }
      while (!footers.isEmpty()) {
        add(footers.remove().get());
      }
    } catch (ExecutionException e) {
      throw Checked.sneak(e.getCause() instanceof Exception cause ? cause : e);
    } catch (InterruptedException e) {
      throw Checked.sneak(e);
    } finally {
      threads.shutdownNow();
    }
  }

  private @Nullable Footer footerOf(FileStatus status) throws IOException {
    try (FileReader file = HadoopFile.open(status.getPath(), conf)) {
      return file instanceof TableFileReader table
          ? new Footer(table.sparkSchema(), null, file.records())
          : new Footer(null, ((ObjectFileReader) file).outlineBytes(), file.records());
    } catch (DamagedDataException | FileNotFoundException e) {
      if (e instanceof FileNotFoundException
          ? !tolerance.ignoreMissingFiles()
          : !tolerance.ignoreCorruptFiles()) {
        throw e;
      }
      LOG.warn("Skipped {}", status.getPath(), e);
      return null;
    }
  }

  private void add(@Nullable Footer footer) {
    if (footer != null && footer.table != null) {
      tables.add(footer.table);
    } else if (footer != null && footer.outline != null) {
      outlines.add(footer.outline);
      holdsObjects |= footer.records > 0;
    }
  }

  @SuppressWarnings("ByteBufferBackingArray")
  private @Nullable StructType merge(boolean caseSensitive) throws IOException {
    StructType merged = null;
    if (holdsObjects || (tables.isEmpty() && !outlines.isEmpty())) {
      merged =
          SparkTypes.tableOf(
              StoredSchema.of(
                  outlines.stream()
                      .map(bytes -> Outline.read(new ByteSource(bytes.array())))
                      .toList()));
    }
    for (String json : tables) {
      StructType table = (StructType) DataType.fromJson(withoutMissingClasses(json));
      merged = merged == null ? table : merged.merge(table, caseSensitive);
    }
    return merged;
  }

  private static String withoutMissingClasses(String json) throws IOException {
    return json.contains("\"udt\"")
        ? withoutMissingClasses(new ObjectMapper().readTree(json)).toString()
        : json;
  }

  /** Puts what a user-defined type is stored as in its place, if its class is not at hand. */
  private static JsonNode withoutMissingClasses(JsonNode type) {
    if (type.path("type").asText().equals("udt")
        && type.hasNonNull("class")
        && !Utils.classIsLoadable(type.get("class").asText())) {
      return withoutMissingClasses(type.get("sqlType"));
    }
    type.path("fields").forEach(SchemaInference::withoutMissingClasses);
    for (String part : List.of("type", "elementType", "keyType", "valueType")) {
      if (type.path(part).isObject()) {
        ((ObjectNode) type).set(part, withoutMissingClasses(type.get(part)));
      }
    }
    return type;
  }
}
