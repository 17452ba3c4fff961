package dev.sheaf.fidelity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.SheafException;
import dev.sheaf.testing.Compiled;
import dev.sheaf.testing.Streams;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One version of a class is written and another is there to read it. */
class ChangedClassesTest {
  private static Compiled before;
  private static Compiled after;

  @BeforeAll
  static void compile(@TempDir Path directory) throws Exception {
    before =
        Compiled.model(
            directory,
            """
            public static class Added { int a = 1; }
            public static class Versioned implements Externalizable {
              private static final long serialVersionUID = 1;
              public void writeExternal(ObjectOutput out) {}
              public void readExternal(ObjectInput in) {}
            }
            public static class Removed { int a = 1; List<String> b = List.of("b"); int c = 3; }
            public static class Renamed { int a = 1; }
            public static class Retyped { String amount = "1"; }
            public static class Swapped { int a = 1; int b = 2; }
            public enum Size { SMALL, LARGE }
            public static class Sized { Size size = Size.LARGE; }
            public static class Adopted implements Serializable { int own = 1; }
            """);
    after =
        Compiled.model(
            directory,
            """
            public static class Added { int a; long b; }
            public static class Versioned implements Externalizable {
              private static final long serialVersionUID = 2;
              public void writeExternal(ObjectOutput out) {}
              public void readExternal(ObjectInput in) {}
            }
            public static class Removed { int a; int c; }
            public static class Renamed { int b; }
            public static class Retyped { int amount; }
            public static class Swapped { int b; int a; }
            public enum Size { LARGE, MEDIUM, SMALL }
            public static class Sized { Size size; }
            public static class NewParent implements Serializable {
              String state;
              private void readObjectNoData() { state = "no data"; }
            }
            public static class Adopted extends NewParent { int own; }
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Added", "Removed", "Renamed", "Retyped"})
  void briefDescriptionsRefuseAChangedClassByName(String name) {
    assertThatThrownBy(() -> carryOver(name, true))
        .isInstanceOf(SheafException.class)
        .hasMessageContaining("sample.Model$" + name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Swapped", "Sized"})
  void briefDescriptionsNeverMisreadAChangeOfOrder(String name) throws Exception {
    List<Object> records;
    try {
      records = carryOver(name, true);
    } catch (SheafException refusal) {
      assertThat(refusal).hasMessageContaining("sample.Model$S");
      return;
    }
    assertOrderDidNotMatter(name, records);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Swapped", "Sized"})
  void fullDescriptionsMatchFieldsAndConstantsByName(String name) throws Exception {
    assertOrderDidNotMatter(name, carryOver(name, false));
  }

  private static void assertOrderDidNotMatter(String name, List<Object> records) {
    if (name.equals("Swapped")) {
      assertThat(records).extracting("a").containsOnly(1);
    } else {
      assertThat(records).extracting("size").extracting(Object::toString).containsOnly("LARGE");
    }
  }

  @Test
  void fullDescriptionsAllowAddedAndRemovedFields() throws Exception {
    assertThat(carryOver("Added", false)).extracting("a").containsOnly(1);
    assertThat(carryOver("Removed", false)).extracting("c").containsOnly(3);
  }

  @Test
  void aChangeThatCannotBeHonouredNamesClassFieldAndTypes() {
    assertThatThrownBy(() -> carryOver("Retyped", false))
        .isInstanceOf(SheafException.class)
        .hasMessageContainingAll("Retyped", "amount", "String", "int");
  }

  @Test
  void aNewParentIsToldThatThereIsNoDataForIt() throws Exception {
    List<Object> records = carryOver("Adopted", false);
    assertThat(records).extracting("own").containsOnly(1);
    assertThat(records).extracting("state").containsOnly("no data");
  }

  @Test
  void anExternalizableWithAnotherDeclaredVersionIsRefused() {
    assertThatThrownBy(() -> carryOver("Versioned", false))
        .hasMessageContaining("serialVersionUID");
    assertThatThrownBy(() -> carryOver("Versioned", true)).hasMessageContaining("Versioned");
  }

  private static List<Object> carryOver(String name, boolean brief) throws Exception {
    try (URLClassLoader writing = before.newLoader();
        URLClassLoader reading = after.newLoader()) {
      List<Object> records =
          Collections.nCopies(Streams.PAST_ROW_LAYOUT, Compiled.create(writing, name));
      byte[] bytes = Streams.write(Compiled.sheaf(writing, brief), records);
      return Streams.read(Compiled.sheaf(reading, brief), bytes);
    }
  }
}
