package dev.sheaf.cli.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.spark.util.ShutdownHookManager;

/** A temporary directory that goes when it is closed, or when the JVM is interrupted. */
public final class TempDirectory implements AutoCloseable {
  private final Path path;

  public TempDirectory() throws IOException {
    path = Files.createTempDirectory("sheaf");
    ShutdownHookManager.registerShutdownDeleteDir(path.toFile());
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(path.toFile());
  }
}
