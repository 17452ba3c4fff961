package dev.sheaf.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.Sheaf;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Classes compiled while a test runs, for tests that need two versions or a loader to drop. */
public final class Compiled {
  private final Path directory;

  private Compiled(Path directory) {
    this.directory = directory;
  }

  /** Compiles {@code members} as the body of the class {@code sample.Model}. */
  public static Compiled model(Path parent, String members) throws IOException {
    Path directory = Files.createTempDirectory(parent, "model");
    Path source = directory.resolve("Model.java");
    Files.writeString(
        source,
        "package sample; import java.io.*; import java.util.*; public class Model {%s}"
            .formatted(members));
    var errors = new ByteArrayOutputStream();
    String classes = directory.toString();
    String[] arguments = {"-proc:none", "-cp", classes, "-d", classes, source.toString()};
    int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments);
    assertThat(status).as(errors.toString(UTF_8)).isZero();
    return new Compiled(directory);
  }

  public URLClassLoader newLoader() throws IOException {
    return new URLClassLoader(
        new URL[] {directory.toUri().toURL()}, Compiled.class.getClassLoader());
  }

  /** An instance of a public member class of the model, from its no-argument constructor. */
  public static Object create(ClassLoader loader, String name) throws ReflectiveOperationException {
    return loader.loadClass("sample.Model$" + name).getConstructor().newInstance();
  }

  public static Sheaf sheaf(ClassLoader loader, boolean brief) {
    return Sheaf.builder().allow("**").briefDescriptions(brief).classLoader(loader).build();
  }
}
