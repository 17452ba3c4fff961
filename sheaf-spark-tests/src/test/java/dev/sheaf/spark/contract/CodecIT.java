package dev.sheaf.spark.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.sheaf.spark.SheafCodec;
import dev.sheaf.spark.support.Order;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.CompressionCodec$;
import org.apache.spark.io.ReadAheadInputStream;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark expects of a codec, on Spark's own rows and its copies of LZ4 and zstd. */
class CodecIT {
  private static final String TEXT = "spark.sheaf.codec.text";

  private final SparkConf conf = new SparkConf(false);
  private final CompressionCodec codec = create(SheafCodec.class.getName());

  private CompressionCodec create(String name) {
    return CompressionCodec$.MODULE$.createCodec(conf, name);
  }

  @Test
  void sparkJoinsItsStreams() {
    assertThat(CompressionCodec$.MODULE$.supportsConcatenationOfSerializedStreams(codec)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "zstd"})
  void rowsArePackedAndReadUnderEitherSetting(String text) throws IOException {
    conf.set(TEXT, text);
    byte[] rows = rows(10_000);
    byte[] packed = pack(create(SheafCodec.class.getName()), rows);

    assertThat(unpack(packed)).isEqualTo(rows);
    assertThat(packed.length).isLessThan(pack(create("lz4"), rows).length / 2);
  }

  @Test
  void aBadSettingIsNamed() {
    conf.set(TEXT, "gzip");

    assertThatThrownBy(() -> new SheafCodec(conf)).hasMessageContainingAll(TEXT, "lz4 or zstd");
  }

  @Test
  void joinedStreamsAreReadToTheEndWithStockOnesAmongThem() throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (int count : new int[] {0, 1, 4_000, 0}) {
      for (CompressionCodec writer : List.of(codec, create("lz4"), create("lz4"), codec)) {
        plain.write(rows(count));
        joined.write(pack(writer, rows(count)));
      }
    }

    assertThat(unpack(joined.toByteArray())).isEqualTo(plain.toByteArray());
  }

  @Test
  void noBytesAtAllAreACutFileAndNotAnEmptyStream() {
    assertThatThrownBy(() -> unpack(new byte[0]))
        .isExactlyInstanceOf(IOException.class)
        .hasMessageContaining("cut off");
  }

  @Test
  void closingFinishesOnceAndClosesTheWrappedStream() throws IOException {
    int[] closes = {0};
    ByteArrayOutputStream packed =
        new ByteArrayOutputStream() {
          @Override
          public void close() {
            closes[0]++;
          }
        };
    OutputStream out = codec.compressedOutputStream(packed);
    out.write(rows(10));
    out.flush();
    out.close();
    out.flush();
    out.close();

    assertThat(closes[0]).isOne();
    assertThat(packed.toByteArray()).isEqualTo(pack(codec, rows(10)));
    assertThatThrownBy(() -> out.write(1)).isInstanceOf(IOException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dev.sheaf.spark.SheafCodec", "lz4"})
  void aCutIsNeverTakenForAnEnd(String writer) throws IOException {
    byte[] packed = pack(create(writer), rows(10));
    for (int size = 1; size < packed.length; size++) {
      byte[] cut = Arrays.copyOf(packed, size);

      assertThatThrownBy(() -> unpack(cut))
          .isInstanceOf(IOException.class)
          .isNotInstanceOf(EOFException.class);
    }
  }

  @Test
  void threadsShareTheCodecAndReadAheadOnOthers() throws Exception {
    List<Callable<Integer>> tasks =
        IntStream.range(0, 16)
            .<Callable<Integer>>mapToObj(task -> () -> firstChangeReadingAhead(rows(700 * task)))
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (Future<Integer> change : threads.invokeAll(tasks)) {
        assertThat(change.get()).isEqualTo(-1);
      }
    } finally {
      threads.shutdown();
    }
  }

  private int firstChangeReadingAhead(byte[] rows) throws IOException {
    InputStream packed = new ByteArrayInputStream(pack(codec, rows));
    try (InputStream in = new ReadAheadInputStream(codec.compressedInputStream(packed), 10_000)) {
      return Arrays.mismatch(in.readAllBytes(), rows);
    }
  }

  /** Spark builds a codec for each collected partition, and a stream for each block. */
  @Test
  void aCodecAndASmallStreamAreCheap() throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    byte[] rows = rows(2);
    byte[] packed = pack(codec, rows);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 2_000; i++) {
      SheafCodec fresh = new SheafCodec(conf);
      pack(fresh, rows);
      fresh.compressedInputStream(new ByteArrayInputStream(packed)).readNBytes(rows.length + 1);
    }

    assertThat((threads.getCurrentThreadAllocatedBytes() - before) / 2_000).isLessThan(8 << 10);
  }

  private static byte[] rows(int count) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    UnsafeRowWriter row = new UnsafeRowWriter(3);
    for (Order order : Order.first(count)) {
      row.reset();
      row.zeroOutNullBytes();
      row.write(0, order.id());
      row.write(1, UTF8String.fromString(order.customer()));
      row.write(2, order.price());
      out.writeInt(row.totalSize());
      out.write(row.getRow().getBytes());
    }
    return bytes.toByteArray();
  }

  private static byte[] pack(CompressionCodec codec, byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = codec.compressedOutputStream(packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }

  private byte[] unpack(byte[] packed) throws IOException {
    try (InputStream in = codec.compressedInputStream(new ByteArrayInputStream(packed))) {
      return in.readAllBytes();
    }
  }
}
