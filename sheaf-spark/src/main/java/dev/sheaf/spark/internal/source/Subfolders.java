package dev.sheaf.spark.internal.source;

import dev.sheaf.DamagedDataException;
import dev.sheaf.spark.internal.Checked;
import dev.sheaf.spark.internal.ScalaLists;
import dev.sheaf.spark.internal.files.HadoopFile;
import dev.sheaf.store.internal.file.FileReader;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import scala.Option;
import scala.collection.Seq;
import scala.collection.immutable.Map;

/**
 * Includes the object files in subfolders that are not named {@code key=value}, which Spark leaves
 * out unless told. A saved RDD cannot be appended to, so a folder for each run is usual. Spark's
 * methods are called by name here, as their types differ under Scala 2.12.
 */
final class Subfolders {
  private static final String RECURSIVE = "recursiveFileLookup";

  private static final int MAX_TRIED = 16;

  private Subfolders() {}

  /** Returns the relation itself unless it leaves object files out. */
  static HadoopFsRelation include(HadoopFsRelation files) {
    SparkSession session = files.sparkSession();
    if (!(files.location() instanceof InMemoryFileIndex index)
        || !files.partitionSchema().isEmpty()
        || Options.of(files.options()).containsKey(RECURSIVE)
        || !hasObjectsBelow(index, session, files.options())) {
      return files;
    }
    try {
      return recursive(files, rootsOf(index));
    } catch (ReflectiveOperationException e) {
      throw Checked.sneak(e.getCause() instanceof Exception cause ? cause : e);
    }
  }

  @SuppressWarnings("unchecked")
  private static HadoopFsRelation recursive(HadoopFsRelation files, List<Path> roots)
      throws ReflectiveOperationException {
    Map<String, String> options =
        (Map<String, String>)
            MethodUtils.invokeMethod(files.options(), "updated", RECURSIVE, "true");
    InMemoryFileIndex index =
        ConstructorUtils.invokeConstructor(
            InMemoryFileIndex.class,
            files.sparkSession(),
            ScalaLists.fromList(roots),
            options,
            Option.empty(),
            NoopCache$.MODULE$,
            Option.empty(),
            Option.empty());
    return new HadoopFsRelation(
        index,
        files.partitionSchema(),
        files.dataSchema(),
        files.bucketSpec(),
        files.fileFormat(),
        options,
        files.sparkSession());
  }

  /**
   * Spark has listed the subfolders, even if it will not read them. The first sound file decides.
   */
  private static boolean hasObjectsBelow(
      InMemoryFileIndex index, SparkSession session, Map<String, String> options) {
    Set<Path> roots = new HashSet<>(rootsOf(index));
    List<FileStatus> below =
        ScalaLists.toList(index.leafDirToChildrenFiles()).stream()
            .filter(folder -> !roots.contains(folder._1()))
            .flatMap(folder -> Stream.of(folder._2()))
            .filter(file -> file.getLen() > 0 && !roots.contains(file.getPath()))
            .sorted()
            .toList();
    for (FileStatus status : below.subList(0, Math.min(below.size(), MAX_TRIED))) {
      Configuration conf = session.sessionState().newHadoopConfWithOptions(options);
      try (FileReader file = HadoopFile.open(status.getPath(), conf)) {
        return file instanceof ObjectFileReader;
      } catch (DamagedDataException ignored) {
        // An unreadable file does not show what the others are, and the options may exclude it.
      } catch (IOException e) {
        throw Checked.sneak(e);
      }
    }
    return false;
  }

  @SuppressWarnings("unchecked")
  private static List<Path> rootsOf(InMemoryFileIndex index) {
    try {
      return ScalaLists.toList((Seq<Path>) MethodUtils.invokeMethod(index, "rootPaths"));
    } catch (ReflectiveOperationException e) {
      throw Checked.sneak(e);
    }
  }
}
