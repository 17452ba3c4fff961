package dev.sheaf.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Jvm;
import dev.sheaf.testing.Streams;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The JVM's filter outranks every allow line, on each way that a class can be read. */
class SerialFilterTest {
  static class Barred implements Serializable {}

  static final class Heir extends Barred {}

  static final class Child {
    private Child() {}

    public static void main(String[] arguments) {
      Sheaf sheaf = Streams.trusting();
      for (Object value :
          List.of(
              new Barred(),
              new Heir(),
              new Barred[0],
              new Box(new TreeMap<>()),
              new Properties(),
              new Box(List.of(1, "a")))) {
        try {
          System.out.println(
              sheaf.deserialize(sheaf.serialize(value), Object.class).getClass().getSimpleName());
        } catch (SheafException e) {
          System.out.println(e.getMessage().contains("jdk.serialFilter") ? "rejected" : e);
        }
      }
    }
  }

  @Test
  void rejectedClassesAndTheirHeirsAreRefused(@TempDir Path directory) throws Exception {
    String filter =
        "-Djdk.serialFilter=!"
            + Barred.class.getName()
            + ";!java.util.TreeMap;!java.util.Properties";
    assertThat(Jvm.run(directory, List.of(filter), Child.class).lines())
        .containsExactly("rejected", "rejected", "rejected", "rejected", "rejected", "Box");
  }
}
