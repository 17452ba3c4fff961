package dev.sheaf.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A write that fails leaves no half record, and spoils nothing before or after it. */
class FailedWritesTest {
  private final Sheaf sheaf = Streams.trusting();

  record SeenFirstInTheFailure(String text) {}

  static class Refusing implements Serializable {
    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject("partly written");
      throw new NotSerializableException("refused by its hook");
    }
  }

  @TestFactory
  Stream<DynamicTest> theOtherRecordsStayReadable() {
    Object thread = Thread.currentThread();
    Object deep = thread;
    for (int i = 0; i < 500; i++) {
      deep = new Box(deep);
    }
    List<Object> large = new ArrayList<>(Sale.range(0, 20_000));
    large.add(new Random(1).longs(100_000).toArray());
    large.add(thread);
    return Stream.of(
            failing("at the root", thread),
            failing("in a field", sale(new SeenFirstInTheFailure("a"), thread)),
            failing("in a hook", sale(new Refusing())),
            failing("on the work list", sale(deep)),
            failing("after spanning frames", sale(large)))
        .flatMap(tests -> tests);
  }

  private static Sale sale(Object... tags) {
    return new Sale(-1, "a shop seen only here", -1e300, new ArrayList<>(List.of(tags)));
  }

  private Stream<DynamicTest> failing(String name, Object bad) {
    return Stream.of(0, 2, 300)
        .map(
            before ->
                dynamicTest(
                    name + ", after " + before + " records",
                    () -> {
                      check(bad, before, 0);
                      check(bad, before, 100);
                    }));
  }

  private void check(Object bad, int before, int after) {
    List<Object> good = new ArrayList<>(Sale.range(0, before));
    var out = new ByteArrayOutputStream();
    try (RecordWriter<Object> writer = sheaf.writer(out)) {
      good.forEach(writer::write);
      for (int i = 0; i <= after; i++) {
        if (i % 60 == 0) {
          assertThatThrownBy(() -> writer.write(bad)).isInstanceOf(SheafException.class);
        } else {
          good.add(i % 7 == 1 ? sale(new SeenFirstInTheFailure("b")) : Sale.numbered(i));
          writer.write(good.get(good.size() - 1));
        }
      }
    }
    assertThat(Streams.read(sheaf, out.toByteArray())).isEqualTo(good);
  }

  @Test
  void aFailedSerializeLeavesNothingBehindForTheNext() {
    Sale shared = Sale.numbered(2);
    byte[] expected = sheaf.serialize(shared);
    assertThatThrownBy(() -> sheaf.serialize(sale(shared, Thread.currentThread())))
        .isInstanceOf(SheafException.class);
    assertThat(sheaf.serialize(shared)).isEqualTo(expected);
  }
}
