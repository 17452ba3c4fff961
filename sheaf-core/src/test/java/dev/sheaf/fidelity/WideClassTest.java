package dev.sheaf.fidelity;

import static dev.sheaf.testing.Streams.PAST_ROW_LAYOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.Sheaf;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Compiled;
import dev.sheaf.testing.Graphs;
import dev.sheaf.testing.Streams;
import java.lang.reflect.Field;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes too wide for one generated method, and a record near the JVM's limit of arguments. */
class WideClassTest {
  private record Kind(String type, IntFunction<Object> value) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("int", n -> n),
          new Kind("String", n -> n % 5 == 0 ? null : "s" + n),
          new Kind("long", n -> n * 1_000_000_007L),
          new Kind("boolean", n -> n % 3 == 0),
          new Kind("double", n -> n / 100.0),
          new Kind("Integer", n -> n % 4 == 0 ? null : n),
          new Kind("Object", n -> n % 2 == 0 ? new Box(n) : "o" + n),
          new Kind("char", n -> (char) n),
          new Kind("float", n -> n / 3f),
          new Kind("List<Integer>", n -> new ArrayList<>(List.of(n))));
  private static final int FIELDS = 350;

  /** These take 252 argument slots, the most that Java serialization can read back. */
  private static final int COMPONENTS = 210;

  private static Compiled compiled;

  @BeforeAll
  static void compile(@TempDir Path directory) throws Exception {
    compiled =
        Compiled.model(
            directory,
            "public static class Wide { public %s; } public record WideRecord(%s) {}"
                .formatted(declarations(FIELDS, "; public "), declarations(COMPONENTS, ", ")));
  }

  @Test
  void aClassOf350Fields() throws Exception {
    try (URLClassLoader loader = compiled.newLoader()) {
      List<Object> records = new ArrayList<>();
      for (int row = 0; row < 2 * PAST_ROW_LAYOUT; row++) {
        Object wide = Compiled.create(loader, "Wide");
        for (int i = 0; i < FIELDS; i++) {
          Field field = wide.getClass().getField("f" + i);
          field.set(wide, value(row, i));
        }
        records.add(wide);
      }
      assertStreamSurvives(loader, records);
    }
  }

  @Test
  void theWidestRecordThatJavaSerializationReads() throws Exception {
    try (URLClassLoader loader = compiled.newLoader()) {
      var constructor = loader.loadClass("sample.Model$WideRecord").getConstructors()[0];
      List<Object> records = new ArrayList<>();
      for (int row = 0; row < 2 * PAST_ROW_LAYOUT; row++) {
        Object[] components = new Object[COMPONENTS];
        for (int i = 0; i < COMPONENTS; i++) {
          components[i] = value(row, i);
        }
        records.add(constructor.newInstance(components));
      }
      assertStreamSurvives(loader, records);
    }
  }

  @Test
  void thousandsOfColumnsOverManyFrames() {
    List<Object> records = new ArrayList<>();
    for (int row = 0; row < 150; row++) {
      Object[][] parts = new Object[3][];
      for (int part = 0; part < parts.length; part++) {
        int seed = parts.length * row + part;
        parts[part] = IntStream.range(0, 1000).mapToObj(cell -> value(seed, cell)).toArray();
      }
      records.add(new Object[] {row, parts[0], parts[1], parts[2]});
    }
    Sheaf sheaf = Sheaf.builder().allow("**").build();
    byte[] bytes = Streams.write(sheaf, records);
    Graphs.assertIsomorphic(records, Streams.read(sheaf, bytes));
    assertThat(Streams.write(sheaf, records)).as("by the same encoder").isEqualTo(bytes);
  }

  private static void assertStreamSurvives(ClassLoader loader, List<Object> records) {
    Object deep = records.get(0);
    for (int i = 0; i < 150; i++) {
      deep = new Box(deep);
    }
    records.set(0, deep);
    for (boolean brief : new boolean[] {false, true}) {
      byte[] bytes = Streams.write(Compiled.sheaf(loader, brief), records);
      Graphs.assertIsomorphic(records, Streams.read(Compiled.sheaf(loader, brief), bytes));
    }
  }

  private static Object value(int row, int field) {
    return KINDS.get(field % KINDS.size()).value().apply(row * 1_001 + field);
  }

  private static String declarations(int count, String separator) {
    return IntStream.range(0, count)
        .mapToObj(i -> KINDS.get(i % KINDS.size()).type() + " f" + i)
        .collect(Collectors.joining(separator));
  }
}
