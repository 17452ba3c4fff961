package dev.sheaf.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sheaf.Explanation;
import dev.sheaf.Explanation.Capture;
import dev.sheaf.Explanation.Problem;
import dev.sheaf.Sheaf;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ExplainTest {
  interface Task extends Supplier<Object>, Serializable {}

  static final class Client {
    @Override
    public String toString() {
      throw new UnsupportedOperationException();
    }
  }

  static final class Config implements Serializable {
    Object first;
    Object second;
    transient Object scratch = new Client();

    Config(Object first, Object second) {
      this.first = first;
      this.second = second;
    }
  }

  static final class Driver {
    int factor = 2;

    Task lambda() {
      return () -> factor;
    }

    Task reference() {
      return this::hashCode;
    }

    Task inner() {
      return new Task() {
        @Override
        public Object get() {
          return factor;
        }
      };
    }

    static Task given(long offset, Driver other) {
      return () -> offset + other.factor;
    }
  }

  @Test
  void theEnclosingObjectOfALambdaOrInnerClass() {
    Driver driver = new Driver();
    assertThat(only(driver.lambda()).path())
        .isEqualTo("(lambda in ExplainTest$Driver.lambda).this");
    assertThat(only(driver.reference()).path()).endsWith(").this");
    assertThat(only(driver.inner()).path()).isEqualTo("ExplainTest$Driver$1.this$0");
    assertThat(List.of(driver.lambda(), driver.inner()))
        .allSatisfy(
            task ->
                assertThat(only(task).fix())
                    .contains("local variable", "static method", "Driver Serializable"));
  }

  @Test
  void aCapturedVariableGoesByItsNameEvenIfOfTheEnclosingClass() {
    Problem problem = only(Driver.given(1, new Driver()));
    assertThat(problem.path()).endsWith(").other");
    assertThat(problem.fix()).doesNotContain("static method");
  }

  @Test
  void theReceiverOfAMethodReference() {
    assertThat(only((Task) new Client()::hashCode).path()).endsWith(").receiver");
  }

  @Test
  void everyPathIsListedWithItsFix() {
    Client client = new Client();
    Config config = new Config(client, Map.of("a", 1));
    config.second =
        new HashMap<>(Map.of("a", List.of(client, client), "b", Thread.currentThread()));
    List<Problem> problems = explain(config).problems();
    assertThat(problems)
        .extracting(Problem::path)
        .containsExactly("Config.first", "Config.second{value}", "Config.second{value}[]");
    assertThat(problems.get(0).fix())
        .contains("Make Client Serializable", "Config.first transient");
    assertThat(problems.get(1).fix())
        .contains("inside the function", "Config.second transient")
        .doesNotContain("Serializable");
  }

  @Test
  void aLambdaThatIsNotSerializable() {
    assertThat(only(new Config((Runnable) () -> {}, null)).fix()).contains("extends Serializable");
  }

  static final class Hooked implements Serializable {
    transient Object written;

    Hooked(Object written) {
      this.written = written;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(written);
    }
  }

  record Replaced(Client client, Object standIn) implements Serializable {
    private Object writeReplace() {
      return standIn;
    }
  }

  static final class Refusing implements Serializable {
    private void writeObject(ObjectOutputStream out) throws IOException {
      throw new NotSerializableException("never");
    }
  }

  static class Parent {
    final Client client = new Client();
  }

  static final class Heir extends Parent implements Serializable {}

  static class Demanding {
    Demanding(int unused) {}
  }

  static final class Unreadable extends Demanding implements Serializable {
    Unreadable() {
      super(1);
    }
  }

  @Test
  void agreesWithJavaSerialization() {
    List<UnaryOperator<Object>> holders =
        List.of(
            value -> value,
            Hooked::new,
            value -> new Replaced(new Client(), value),
            value -> new Object[] {value},
            Optional::of,
            List::of,
            Set::of,
            AtomicReference::new,
            value -> new Config(1, value),
            value -> Map.of(value, 1),
            value -> new ArrayDeque<>(List.of(value)),
            value -> Collections.synchronizedList(new ArrayList<>(List.of(value))),
            value -> new ArrayList<>(List.of(value)).subList(0, 1),
            value -> new ConcurrentHashMap<>(Map.of(1, value)),
            value -> com.google.common.collect.ImmutableMap.of(1, value),
            value -> (Task) () -> value);
    List<Object> values =
        List.of(
            "text",
            1,
            new int[1],
            TimeUnit.DAYS,
            Client.class,
            LocalDate.EPOCH,
            new IllegalStateException(),
            new Heir(),
            new Client(),
            new Object(),
            new Refusing(),
            new Unreadable(),
            ByteBuffer.allocate(1),
            new TreeSet<String>(String::compareTo),
            new TreeSet<>(Comparator.comparing(String::length)),
            new HashMap<>().keySet());
    for (Object value : values) {
      for (UnaryOperator<Object> holder : holders) {
        explain(holder.apply(value));
      }
    }
    assertThat(only(new Unreadable()).fix()).contains("Demanding", "no-argument constructor");
  }

  @Test
  void survivesCyclesAndDepth() {
    Config last = new Config(new Client(), null);
    Config chain = last;
    for (int i = 0; i < 100_000; i++) {
      chain = new Config(chain, chain);
    }
    last.second = chain;
    assertThat(Sheaf.explain(chain).problems())
        .singleElement()
        .extracting(Problem::path)
        .asString()
        .contains("more steps")
        .hasSizeLessThan(300);
  }

  @Test
  void theHeaviestCapturesComeFirstAndSayWhereTheirBulkIs() throws IOException {
    Config config = new Config(1, new long[50_000]);
    List<LocalDate> days =
        new ArrayList<>(LocalDate.EPOCH.datesUntil(LocalDate.of(1990, 1, 1)).toList());
    String name = "small";
    Task task = () -> List.of(name, days, config);
    Explanation explanation = explain(task);
    assertThat(explanation.heaviest())
        .extracting(Capture::path)
        .extracting(path -> path.substring(path.indexOf(')')))
        .containsExactly(").config", ").days", ").name");
    assertThat(explanation.heaviest().get(0).bulkPath()).endsWith(".config.second");
    assertThat(explanation.toString()).contains(").config, mostly in .second");
    long real = javaBytes(task).length;
    assertThat(explanation.bytes()).isBetween(real * 9 / 10, real * 11 / 10);
  }

  @Test
  void theReport() {
    assertThat(explain(new Config(new Client(), new byte[2_000])).toString())
        .isEqualTo(
            """
            Not serializable:
              Config.first: dev.sheaf.api.ExplainTest$Client is not Serializable
                Fix: Make Client Serializable.
                Or:  Create the Client inside the function, once per partition if it is costly.
                Or:  Mark the field Config.first transient, if it can be rebuilt or is not needed.
            About 2,018 bytes, of which:
                      2,006  Config.second
                          6  Config.first
            """);
  }

  private static Problem only(Object value) {
    List<Problem> problems = explain(value).problems();
    assertThat(problems).hasSize(1);
    return problems.get(0);
  }

  /** Explains a value, and checks the verdict against the real thing. */
  @SuppressWarnings("BanSerializableRead")
  private static Explanation explain(Object value) {
    Explanation explanation = Sheaf.explain(value);
    Throwable failure =
        catchThrowable(
            () -> new ObjectInputStream(new ByteArrayInputStream(javaBytes(value))).readObject());
    assertThat(explanation.isSerializable())
        .as("%sJava: %s", explanation, failure)
        .isEqualTo(failure == null);
    return explanation;
  }

  private static byte[] javaBytes(Object value) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }
}
