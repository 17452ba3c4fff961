package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertStreamSurvives;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static dev.sheaf.testing.RoundTrip.eachSurvives;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.testing.Box;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Users' classes that are written by their fields, and the rules by which they are built. */
@SuppressWarnings({"UnusedVariable", "HidingField"}) // Only the serializer reads some fields.
class ClassShapesTest {
  record Point(int x, double y, String label) {}

  record Nothing() {}

  record Pair<A, B>(A first, B second) {}

  record Primitives(boolean z, byte b, short s, char c, int i, long j, float f, double d) {}

  record Boxes(Boolean z, Byte b, Short s, Character c, Integer i, Long j, Float f, Double d) {}

  record Masked(String secret) {
    @Override
    public String secret() {
      return "*".repeat(secret.length());
    }
  }

  record Defensive(List<String> names) {
    Defensive {
      names = List.copyOf(names);
    }
  }

  @TestFactory
  Stream<DynamicTest> records() {
    return eachSurvives(
        new Point(1, -2.5, "a"),
        new Point(0, 0, null),
        new Nothing(),
        new Pair<>(new Pair<>(1, new Nothing()), new Pair<>(null, new Point(3, 4, ""))),
        new Primitives(true, (byte) -1, (short) -2, '\uffff', -4, -5, -6.5f, -7.5),
        new Boxes(true, (byte) -1, (short) -2, '\uffff', -4, -5L, -6.5f, -7.5),
        new Boxes(null, null, null, null, null, null, null, null),
        new Masked("the field, not the accessor"),
        new Defensive(List.of("a", "b", "c")));
  }

  enum Operation implements IntBinaryOperator {
    PLUS {
      @Override
      public int applyAsInt(int a, int b) {
        return a + b;
      }

      @Override
      public String toString() {
        return "+";
      }
    },
    FIRST;

    @Override
    public int applyAsInt(int a, int b) {
      return a;
    }
  }

  record Operations(Operation exact, IntBinaryOperator byInterface, Enum<?> anyEnum) {}

  @TestFactory
  Stream<DynamicTest> enumsWithConstantBodies() {
    return eachSurvives(
        Operation.PLUS,
        Operation.FIRST,
        new Operations(Operation.PLUS, Operation.PLUS, Operation.PLUS),
        new Operations(null, Operation.FIRST, Thread.State.NEW),
        new Operation[] {Operation.FIRST, null, Operation.PLUS},
        Character.UnicodeScript.values());
  }

  static class Outer {
    String greeting = "hello";

    class Inner implements Supplier<String> {
      String name = "inner";

      @Override
      public String get() {
        return greeting + " " + name;
      }
    }

    Supplier<String> anonymous(String captured, long number) {
      return new Supplier<>() {
        @Override
        public String get() {
          return greeting + " " + captured + number;
        }
      };
    }
  }

  @Test
  void innerClassesKeepTheirHiddenFields() {
    Outer outer = new Outer();
    outer.greeting = "hi";
    assertSurvives(outer.new Inner(), copy -> assertThat(copy.get()).isEqualTo("hi inner"));
    assertSurvives(outer.anonymous("x", 7), copy -> assertThat(copy.get()).isEqualTo("hi x7"));
  }

  static class Grandparent {
    private String v = "initial";
  }

  static class Parent extends Grandparent {
    private int v = 1;
  }

  static class Child extends Parent implements Serializable {
    private int v = 2;
  }

  @Test
  void shadowedFieldsAndParentsThatAreNotSerializableKeepTheirValues() {
    Child child = new Child();
    ((Grandparent) child).v = "changed";
    ((Parent) child).v = 10;
    child.v = 20;
    assertSurvives(child);
  }

  static class Strict {
    private final String name;
    private final long size;

    Strict(String name, long size) {
      this.name = Objects.requireNonNull(name);
      this.size = size;
    }
  }

  static class SerializableStrict extends Strict implements Serializable {
    private volatile int version = 3;

    SerializableStrict(String name) {
      super(name, 9);
    }
  }

  @TestFactory
  Stream<DynamicTest> classesWithoutADefaultConstructor() {
    return eachSurvives(new Strict("a", 1), new SerializableStrict("b"), new Object());
  }

  static class Initialized {
    int number = 5;
    String text = "initial";
    List<String> list = new ArrayList<>(List.of("initial"));
    transient List<String> scratch = new ArrayList<>();

    private Initialized() {}
  }

  @Test
  void nullsAndZerosReplaceWhatTheConstructorSet() {
    Initialized value = new Initialized();
    value.number = 0;
    value.text = null;
    value.list = null;
    assertSurvives(value);
  }

  @Test
  void aClassThatIsNotSerializableRunsItsNoArgumentConstructor() {
    Initialized value = new Initialized();
    value.scratch.add("left behind");
    assertSurvives(value, copy -> assertThat(copy.scratch).isEmpty());
  }

  static class Cached implements Serializable {
    int kept = 1;
    transient int count = 7;
    transient Object resource = Thread.currentThread();
  }

  @Test
  void transientFieldsOfASerializableClassStartEmpty() {
    assertSurvives(
        new Cached(),
        copy -> {
          assertThat(copy.count).isZero();
          assertThat(copy.resource).isNull();
        });
  }

  static class WithScratch {
    transient List<String> scratch = new ArrayList<>();
  }

  static class SerializableWithScratch extends WithScratch implements Serializable {}

  @Test
  void aSerializableClassRunsTheConstructorOfItsPlainParent() {
    assertCopies(new SerializableWithScratch(), copy -> assertThat(copy.scratch).isEmpty());
  }

  @Test
  void aFieldMayChangeTypeFromRecordToRecord() {
    List<Object> values =
        Arrays.asList(
            1,
            "text",
            null,
            1L,
            new Point(1, 2, "p"),
            new Child(),
            new Parent(),
            new int[] {1},
            Operation.PLUS,
            Operation.FIRST,
            List.of(1),
            Map.of("k", 1.5),
            BigDecimal.TEN,
            LocalDate.EPOCH,
            new Box(new Box('c')),
            new Nothing());
    for (int run : new int[] {1, 90}) {
      assertStreamSurvives(
          IntStream.range(0, 1_500)
              .mapToObj(i -> new Box(values.get(i / run % values.size())))
              .toList());
    }
  }

  record Typed(Grandparent relative, Number number, CharSequence text, Comparable<?> key) {}

  @Test
  void aLateSubclassOrNullIsNotTakenForTheUsualClass() {
    List<Typed> records = new ArrayList<>();
    for (int i = 0; i < 5_000; i++) {
      records.add(
          switch (i % 1_201) {
            case 1_199 -> new Typed(new Child(), (short) i, null, LocalDate.EPOCH);
            case 1_200 -> new Typed(null, null, "", Operation.PLUS);
            default -> new Typed(new Grandparent(), i, "text", "key");
          });
    }
    assertStreamSurvives(records);
  }

  @Test
  void onePlaceMayHoldHundredsOfClasses() {
    List<Object> arrays = new ArrayList<>();
    for (Class<?> element : List.of(int.class, String.class, Point.class)) {
      Class<?> type = element;
      for (int dimensions = 0; dimensions < 100; dimensions++) {
        arrays.add(Array.newInstance(type, 1));
        type = type.arrayType();
      }
    }
    assertStreamSurvives(arrays.stream().map(Box::new).toList());
    assertStreamSurvives(List.of(arrays));
  }
}
