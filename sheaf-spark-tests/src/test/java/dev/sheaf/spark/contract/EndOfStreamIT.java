package dev.sheaf.spark.contract;

import static dev.sheaf.spark.support.Wire.ANY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.SequenceInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.shuffle.FetchFailedException;
import org.apache.spark.storage.BlockManagerId;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Option;

/** Spark takes any {@link EOFException} for the end of the data, so nothing else may be one. */
class EndOfStreamIT {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 300, 20_000})
  void aTrueEndIsAnEofException(int count) {
    DeserializationStream in = open(Wire.write(Order.first(count)));
    for (Order order : Order.first(count)) {
      assertThat(in.readObject(ANY)).isEqualTo(order);
    }

    assertThatThrownBy(() -> in.readObject(ANY)).isInstanceOf(EOFException.class);
    assertThatThrownBy(() -> in.readKey(ANY)).isInstanceOf(EOFException.class);
  }

  @Test
  void noBytesAreAnEmptyStream() {
    assertThat(Wire.read(new byte[0])).isEmpty();
    assertThat(Wire.readPairs(new byte[0])).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 100})
  void aCutAtAnyByteIsAnError(int count) {
    byte[] bytes = Wire.write(Order.first(count));

    for (int length = 1; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertError("cut to " + length, () -> Wire.read(cut));
    }
  }

  /** The wrapped stream's length after each write shows where the frames end. */
  @Test
  void aCutBetweenFramesIsAnError() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    List<Integer> sizes = new ArrayList<>();
    try (SerializationStream out = Wire.instance().serializeStream(bytes)) {
      for (Order order : Order.first(40_000)) {
        out.writeObject(order, ANY);
        sizes.add(bytes.size());
      }
    }

    List<Integer> ends =
        sizes.stream().distinct().filter(size -> size > 0 && size < bytes.size()).toList();
    assertThat(ends).isNotEmpty();
    for (int end : ends) {
      assertError("cut to " + end, () -> Wire.read(Arrays.copyOf(bytes.toByteArray(), end)));
    }
  }

  @Test
  void aCutInsideARecordThatSpansFramesIsAnError() {
    byte[] bytes = Wire.serialize(new ArrayList<>(Order.first(40_000)));

    for (int tenth = 1; tenth < 10; tenth++) {
      byte[] cut = Arrays.copyOf(bytes, bytes.length / 10 * tenth);
      assertError("stream cut to " + cut.length, () -> Wire.read(cut));
      assertError("value cut to " + cut.length, () -> Wire.deserialize(cut));
    }
  }

  @Test
  void aCutInsideAFlushedPairIsAnError() {
    List<byte[]> pairs = Wire.writeFlushedPairs(Order.first(3));
    byte[] bytes = Wire.join(pairs);

    for (int missing = 1; missing < pairs.get(2).length; missing++) {
      byte[] cut = Arrays.copyOf(bytes, bytes.length - missing);
      assertError(missing + " bytes missing", () -> Wire.readPairs(cut));
    }
  }

  @Test
  void aKeyWithoutItsValueIsAnError() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    assertError(
        "writing or reading",
        () -> {
          try (SerializationStream out = Wire.instance().serializeStream(bytes)) {
            out.writeKey(1, ANY).writeValue("one", ANY).writeKey(2, ANY);
          }
          Wire.readPairs(bytes.toByteArray());
        });
  }

  @Test
  void anEofExceptionFromTheCodecIsAnError() {
    byte[] bytes = Wire.write(Order.first(300));

    for (int length : cuts(bytes)) {
      InputStream codec = failingAfter(bytes, length, new EOFException("codec ran dry"));
      assertError("after " + length + " bytes", () -> Wire.read(codec));
    }
  }

  static Stream<Object> hooksThatRunDry() {
    return Stream.of(new ThrowsEof(), new ReadsTooMuch());
  }

  @ParameterizedTest
  @MethodSource("hooksThatRunDry")
  void anEofExceptionFromAHookIsAnError(Object value) {
    byte[] stream = Wire.write(List.of("first", value, "last"));
    byte[] pairs = Wire.join(Wire.writeFlushedPairs(List.of("first", value, "last")));

    assertError("as an object", () -> Wire.read(stream));
    assertError("as a value", () -> Wire.readPairs(pairs));
  }

  /** Spark recomputes a lost or corrupt shuffle block only if it sees this very exception. */
  @Test
  void aFetchFailedExceptionPassesThroughUnwrapped() {
    BlockManagerId executor = BlockManagerId.apply("1", "127.0.0.1", 1, Option.empty());
    Exception failure =
        new FetchFailedException(executor, 0, 0, 0, 0, "corrupt", new EOFException());
    byte[] bytes = Wire.write(List.of(new ArrayList<>(Order.first(40_000)), Order.of(1)));

    for (int length : cuts(bytes)) {
      assertThatThrownBy(() -> Wire.read(failingAfter(bytes, length, failure)))
          .as("after %d bytes", length)
          .isSameAs(failure);
    }
  }

  private static int[] cuts(byte[] bytes) {
    return new int[] {0, 1, 3, 20, bytes.length / 2, bytes.length - 1, bytes.length};
  }

  private static void assertError(String when, ThrowingCallable read) {
    assertThatThrownBy(read, when)
        .isInstanceOf(Exception.class)
        .isNotInstanceOf(EOFException.class);
  }

  private static DeserializationStream open(byte[] bytes) {
    return Wire.instance().deserializeStream(new ByteArrayInputStream(bytes));
  }

  private static InputStream failingAfter(byte[] bytes, int length, Exception failure) {
    InputStream failing =
        new InputStream() {
          @Override
          public int read() {
            return throwUnchecked(failure);
          }

          @Override
          public int read(byte[] into, int offset, int count) {
            return throwUnchecked(failure);
          }
        };
    return new SequenceInputStream(new ByteArrayInputStream(bytes, 0, length), failing);
  }

  /** Scala throws checked exceptions that no signature declares. */
  @SuppressWarnings("unchecked")
  private static <E extends Exception> int throwUnchecked(Exception failure) throws E {
    throw (E) failure;
  }

  static final class ThrowsEof implements Serializable {
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      throw new EOFException("from a hook");
    }
  }

  public static final class ReadsTooMuch implements Externalizable {
    public ReadsTooMuch() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeByte(1);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      in.readLong();
    }
  }
}
