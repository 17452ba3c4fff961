package dev.sheaf.fidelity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Compiled;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayInputStream;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassLoadersTest {
  private static Compiled compiled;

  @BeforeAll
  static void compile(@TempDir Path directory) throws Exception {
    compiled =
        Compiled.model(
            directory,
            """
            public enum Size { SMALL }
            public record Line(Size size) {}
            public static class Hooked extends ArrayList<Object> {
              private void readObject(ObjectInputStream in) throws Exception {
                in.defaultReadObject();
              }
            }
            public static class Order {
              public Object line = new Line(Size.SMALL);
              public Object[] others = {new Line[0], EnumSet.of(Size.SMALL), new Hooked(), Line.class};
            }
            """);
  }

  @Test
  void eachSheafBuildsItsOwnLoadersClass() throws Exception {
    try (URLClassLoader first = compiled.newLoader();
        URLClassLoader second = compiled.newLoader()) {
      byte[] bytes = Compiled.sheaf(first, false).serialize(Compiled.create(first, "Order"));
      for (ClassLoader loader : List.of(first, second, first)) {
        assertLoadedBy(loader, Compiled.sheaf(loader, false).deserialize(bytes, Object.class));
      }
    }
  }

  @Test
  void theExpectedClassesLoaderIsAskedFirst() throws Exception {
    try (URLClassLoader first = compiled.newLoader();
        URLClassLoader second = compiled.newLoader()) {
      Sheaf sheaf = Compiled.sheaf(first, false);
      byte[] bytes = sheaf.serialize(Compiled.create(first, "Order"));
      for (ClassLoader loader : List.of(first, second)) {
        assertLoadedBy(loader, sheaf.deserialize(bytes, loader.loadClass("sample.Model$Order")));
      }
    }
  }

  @Test
  void aMissingClassIsNamed() throws Exception {
    try (URLClassLoader loader = compiled.newLoader()) {
      Sheaf sheaf = Streams.trusting();
      byte[] bytes = sheaf.serialize(Compiled.create(loader, "Order"));
      assertThatThrownBy(() -> sheaf.deserialize(bytes, Object.class))
          .isInstanceOf(SheafException.class)
          .hasMessageContaining("sample.Model$Order");
    }
  }

  @Test
  void aLoaderIsCollectedWhileASheafThatUsedItsClassesLivesOn() throws Exception {
    Sheaf survivor = Streams.trusting();
    WeakReference<ClassLoader> loader = useAndDrop(survivor);
    // It borrows the decoder that has just read the loader's classes, and stays open.
    var open = survivor.reader(new ByteArrayInputStream(new byte[0]), String.class);
    for (int i = 0; i < 10 && !loader.refersTo(null); i++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(loader.get()).isNull();
    assertThat(open).isEmpty();
    assertThat(survivor.deserialize(survivor.serialize("alive"), String.class)).isEqualTo("alive");
  }

  private static WeakReference<ClassLoader> useAndDrop(Sheaf survivor) throws Exception {
    try (URLClassLoader loader = compiled.newLoader()) {
      Object order = Compiled.create(loader, "Order");
      assertLoadedBy(loader, survivor.deserialize(survivor.serialize(order), order.getClass()));
      // Holders that outlive the loader must not remember what they held.
      Object held = new Box(new ArrayList<>(List.of(order)));
      byte[] bytes = Streams.write(survivor, Collections.nCopies(300, held));
      assertThat(Streams.read(Compiled.sheaf(loader, false), bytes)).hasSize(300);
      return new WeakReference<>(loader);
    }
  }

  private static void assertLoadedBy(ClassLoader loader, Object order) throws Exception {
    Object line = order.getClass().getField("line").get(order);
    Object[] others = (Object[]) order.getClass().getField("others").get(order);
    Object size = ((Iterable<?>) others[1]).iterator().next();
    assertThat(
            List.of(
                order.getClass(),
                line.getClass(),
                others[0].getClass(),
                size.getClass(),
                others[2].getClass(),
                (Class<?>) others[3]))
        .allMatch(type -> type.getClassLoader() == loader);
  }
}
