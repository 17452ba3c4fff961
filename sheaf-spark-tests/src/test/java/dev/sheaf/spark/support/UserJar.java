package dev.sheaf.spark.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;

/** A jar with one class, {@code app.Ticket}, that is on no class path, like a user's own code. */
public record UserJar(Path path) {
  public static final String CLASS_NAME = "app.Ticket";

  /** Compiles the class, which has an {@code int number} and then the given declarations. */
  public static UserJar compile(Path directory, String moreFields) throws IOException {
    Path source = Files.createDirectories(directory).resolve("Ticket.java");
    Files.writeString(
        source,
        """
        package app;
        public class Ticket implements java.io.Serializable {
          public int number;
          %s
          public Ticket(int number) { this.number = number; }
          @Override public String toString() { return "ticket " + number; }
        }
        """
            .formatted(moreFields));
    String[] arguments = {"-proc:none", "-cp", directory.toString(), source.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();

    Path jar = directory.resolve("app.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("app/Ticket.class"));
      Files.copy(directory.resolve("Ticket.class"), out);
    }
    return new UserJar(jar);
  }

  public URLClassLoader newLoader() throws IOException {
    return new URLClassLoader(new URL[] {path.toUri().toURL()}, UserJar.class.getClassLoader());
  }

  public static Object ticket(ClassLoader loader, int number) throws ReflectiveOperationException {
    return loader.loadClass(CLASS_NAME).getConstructor(int.class).newInstance(number);
  }
}
