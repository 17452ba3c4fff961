package dev.sheaf.cli.files;

import dev.sheaf.cli.input.InputException;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.sql.internal.stored.StoredSchema;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Parameters;

/** The files and folders that a command is given. */
@SuppressWarnings("NullAway.Init") // picocli sets the field.
final class FileArguments {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE|DIR",
      description = "Object files, or folders of them, such as SheafFiles.save makes.")
  List<Path> paths;

  /** The files in order. As in Hadoop, a folder's names that start with _ or . do not count. */
  List<Path> files() throws InputException, IOException {
    return files(paths);
  }

  /** The one SQL type of the records of all the files. */
  static Slot schemaOf(List<Path> files) throws IOException {
    List<Outline> outlines = new ArrayList<>();
    for (Path path : files) {
      try (ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path))) {
        outlines.add(file.outline());
      }
    }
    return StoredSchema.of(outlines);
  }

  static boolean holdRecords(List<Path> files) throws IOException {
    for (Path path : files) {
      try (ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path))) {
        if (file.records() > 0) {
          return true;
        }
      }
    }
    return false;
  }

  static List<Path> files(List<Path> paths) throws InputException, IOException {
    List<Path> files = new ArrayList<>();
    for (Path path : paths) {
      int before = files.size();
      collect(path, files);
      if (files.size() == before) {
        throw new InputException(path, "the folder holds no object files");
      }
    }
    return files;
  }

  private static void collect(Path path, List<Path> files) throws InputException, IOException {
    if (!Files.isReadable(path)) {
      throw new InputException(
          path, Files.exists(path) ? "permission denied" : "no such file or folder");
    }
    if (Files.isRegularFile(path)) {
      files.add(path);
    } else if (Files.isDirectory(path)) {
      try (Stream<Path> entries = Files.list(path)) {
        for (Path entry : entries.sorted().toList()) {
          String name = entry.getFileName().toString();
          if (!name.startsWith("_") && !name.startsWith(".")) {
            collect(entry, files);
          }
        }
      }
    } else {
      throw new InputException(path, "an object file cannot be read from a pipe or device");
    }
  }
}
