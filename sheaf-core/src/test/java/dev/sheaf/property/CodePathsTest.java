package dev.sheaf.property;

import static dev.sheaf.testing.CodePath.GENERATED;
import static dev.sheaf.testing.CodePath.INTERPRETED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.CodePath;
import dev.sheaf.testing.Graphs;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated code and the interpreters give the same bytes and the same objects. */
class CodePathsTest {
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 40));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void recordsOfOneShapeWithExceptions(int seed) {
    List<Object> records = RandomShape.records(new Random(seed), seed % 8 == 0 ? 3_000 : 300);
    boolean brief = seed % 2 == 0;
    List<byte[]> expected = INTERPRETED.run(() -> written(Streams.trusting(brief), records));
    Sheaf sheaf = Streams.trusting(brief);
    assertThat(GENERATED.run(() -> written(sheaf, records))).containsExactlyElementsOf(expected);

    List<Object> back = GENERATED.run(() -> Streams.read(sheaf, Streams.join(expected)));
    assertThat(back.size()).isEqualTo(4 * records.size());
    for (int i = 0; i < back.size(); i++) {
      Graphs.assertIsomorphic(records.get(i % records.size()), back.get(i));
    }
    for (int i = 0; i < records.size(); i++) {
      Object record = records.get(i);
      byte[] alone = expected.get(i);
      Graphs.assertIsomorphic(record, GENERATED.run(() -> sheaf.deserialize(alone, Object.class)));
      Graphs.assertIsomorphic(record, GENERATED.run(() -> sheaf.copy(record)));
    }
  }

  record Sample(long time, int x, double y, int z, String unit, int low, int high, float mean) {}

  /** Such a record's frames end at any of its fields, which puts their columns out of step. */
  @Test
  void recordsThatSpanFramesBetweenAdjacentNumbers() {
    Random random = new Random(1);
    Supplier<Sample> next =
        () -> {
          int n = random.nextInt() >> random.nextInt(32);
          return new Sample(3L * n, n, n / 4.0, -n, "u" + n % 9, n / 2, n / 3, n);
        };
    List<List<Sample>> records =
        random.ints(12, 1, 20_000).mapToObj(n -> Stream.generate(next).limit(n).toList()).toList();
    List<byte[]> expected = INTERPRETED.run(() -> written(Streams.trusting(), records));

    assertThat(GENERATED.run(() -> written(Streams.trusting(), records)))
        .containsExactlyElementsOf(expected);
    assertThat(GENERATED.run(() -> Streams.read(Streams.trusting(), Streams.join(expected))))
        .isEqualTo(Collections.nCopies(4, records).stream().flatMap(List::stream).toList());
  }

  /** All the records four times: each alone, in row frames, in blocks, and in one stream. */
  private static List<byte[]> written(Sheaf sheaf, List<?> records) {
    List<byte[]> streams = new ArrayList<>(records.stream().map(sheaf::serialize).toList());
    for (int flushEvery : new int[] {7, 50, Integer.MAX_VALUE}) {
      streams.add(Streams.write(sheaf, records, flushEvery));
    }
    return streams;
  }

  /** Counts its instances, and those that generated code has made. */
  record Witness(Object content) {
    static final AtomicInteger ALL = new AtomicInteger();
    static final AtomicInteger BY_GENERATED_CODE = new AtomicInteger();

    Witness {
      ALL.incrementAndGet();
      if (StackWalker.getInstance(StackWalker.Option.SHOW_HIDDEN_FRAMES)
          .walk(frames -> frames.anyMatch(frame -> frame.getClassName().contains(".shape.READ")))) {
        BY_GENERATED_CODE.incrementAndGet();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void eachObjectIsBuiltOnceAndByThePathAskedFor(CodePath path) {
    List<Object> contents = List.of("text", 1L, List.of(2), new int[] {3});
    List<Witness> records =
        IntStream.range(0, 100).mapToObj(i -> new Witness(contents.get(i / 7 % 4))).toList();
    byte[] bytes = Streams.write(Streams.trusting(), records, 50);
    Witness.ALL.set(0);
    Witness.BY_GENERATED_CODE.set(0);
    path.run(() -> Streams.read(Streams.trusting(), bytes));
    assertThat(Witness.ALL).hasValue(100);
    assertThat(Witness.BY_GENERATED_CODE).hasValue(path == GENERATED ? 98 : 0);
  }

  @Test
  void aRecordThatCannotBeWrittenLeavesTheSameStream() {
    List<byte[]> streams = new ArrayList<>();
    for (CodePath path : CodePath.values()) {
      var out = new ByteArrayOutputStream();
      path.run(() -> writeAroundFailures(Streams.trusting().writer(out)));
      streams.add(out.toByteArray());
    }
    assertThat(streams.get(1)).isEqualTo(streams.get(0));
    assertThat(Streams.read(Streams.trusting(), streams.get(1))).hasSize(80);
  }

  private static Object writeAroundFailures(RecordWriter<Object> writer) {
    Runnable hidden = () -> {};
    for (int i = 0; i < 100; i++) {
      Object record =
          new RandomShape.Pair(new Box("a" + i), i % 5 == 4 ? hidden.getClass() : Box.class);
      if (i % 5 == 4) {
        assertThatThrownBy(() -> writer.write(record))
            .isInstanceOf(SheafException.class)
            .hasMessageContaining("Pair.right");
      } else {
        writer.write(record);
      }
      if (i % 12 == 0) {
        writer.flush();
      }
    }
    writer.close();
    return writer;
  }
}
