package dev.sheaf.store;

import static dev.sheaf.store.BlockKind.BROADCAST;
import static dev.sheaf.store.BlockKind.RDD;
import static dev.sheaf.store.BlockKind.SHUFFLE;
import static dev.sheaf.store.BlockKind.SPILL;
import static dev.sheaf.store.BlockKind.STREAM;
import static dev.sheaf.store.BlockKind.TEMP_SHUFFLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.Sheaf;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SerializerManagerTest {
  private static final List<Sale> SALES = Sale.first(3_000);

  private static List<BlockKind> compressed(Map<String, String> conf) {
    return Stream.of(BlockKind.values())
        .filter(SerializerManager.of(conf)::shouldCompress)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sheaf", "java"})
  void everyKindOfBlockComesBackUnderEveryCodec(String serializer) {
    List<Sale> sales = Sale.first(500);
    for (String codec : CompressionCodec.names()) {
      SerializerManager manager =
          SerializerManager.of(
              Map.of("spark.serializer", serializer, "spark.io.compression.codec", codec));
      for (BlockKind kind : BlockKind.values()) {
        for (List<Sale> values : List.of(sales, List.<Sale>of())) {
          ChunkedByteBuffer block = manager.dataSerialize(kind, values.iterator(), Sale.class);
          assertThat(Sale.drain(manager.dataDeserialize(kind, block, Sale.class)))
              .isEqualTo(values);
        }
      }
    }
  }

  @Test
  void compressesByKindOfBlock() {
    assertThat(compressed(Map.of())).containsExactly(SHUFFLE, TEMP_SHUFFLE, BROADCAST, SPILL);
    assertThat(compressed(Map.of("spark.shuffle.compress", "false", "spark.rdd.compress", "TRUE")))
        .containsExactly(BROADCAST, SPILL, RDD);
    assertThat(
            compressed(
                Map.of(
                    "spark.broadcast.compress", "false", "spark.shuffle.spill.compress", "false")))
        .containsExactly(SHUFFLE, TEMP_SHUFFLE);
    assertThatThrownBy(() -> SerializerManager.builder().compress(STREAM, true))
        .hasMessage("STREAM blocks are never compressed");

    SerializerManager manager = SerializerManager.builder().build();
    assertThat(manager.dataSerialize(SHUFFLE, SALES.iterator(), Sale.class).toArray())
        .asString(StandardCharsets.ISO_8859_1)
        .startsWith("LZ4Block");
    byte[] plain = manager.dataSerialize(RDD, SALES.iterator(), Sale.class).toArray();
    assertThat(Sale.drain(Sheaf.create().reader(new ByteArrayInputStream(plain), Sale.class)))
        .isEqualTo(SALES);
  }

  @Test
  void picksSheafOverJavaForSimpleValues() {
    Serializer java = Serializer.java();
    SerializerManager manager = SerializerManager.builder().serializer(java).build();

    for (Class<?> type : List.of(int.class, Long.class, double[].class, String.class)) {
      assertThat(manager.getSerializer(RDD, type)).isInstanceOf(EngineSerializer.class);
      assertThat(manager.getSerializer(STREAM, type)).isSameAs(java);
    }
    for (Class<?> type : List.of(Sale.class, String[].class, int[][].class, Object.class)) {
      assertThat(manager.getSerializer(RDD, type)).isSameAs(java);
    }
    ChunkedByteBuffer block = manager.dataSerialize(RDD, List.of(1, 2).iterator(), int.class);
    assertThat(Sale.drain(manager.dataDeserialize(RDD, block, int.class))).containsExactly(1, 2);
  }

  @Test
  void readsLazilyAndClosesOnceAtTheEnd() {
    SerializerManager manager = SerializerManager.builder().offHeap(true).chunkSize(999).build();
    ChunkedByteBuffer block = manager.dataSerialize(RDD, Sale.first(30_000).iterator(), Sale.class);
    int[] closes = {0};
    ByteArrayInputStream in =
        new ByteArrayInputStream(block.toArray()) {
          @Override
          public void close() {
            closes[0]++;
          }
        };

    try (DeserializationStream<Sale> sales = manager.dataDeserializeStream(RDD, in, Sale.class)) {
      assertThat(sales.readObject()).isEqualTo(Sale.of(0));
      assertThat((long) in.available()).isGreaterThan(block.size() / 2);
      assertThat(Sale.drain(sales)).hasSize(29_999);
      assertThat(closes[0]).isOne();
    }
    assertThat(closes[0]).isOne();
    assertThat(block.chunks()).allMatch(chunk -> chunk.isDirect() && chunk.remaining() <= 999);
  }

  @ParameterizedTest
  @CsvSource({
    "spark.serializer, org.apache.spark.serializer.KryoSerializer",
    "spark.io.compression.codec, gzip",
    "spark.io.compression.lz4.blockSize, 32 kilos",
    "spark.io.compression.lz4.blockSize, 9999999999g",
    "spark.rdd.compress, yes"
  })
  void aBadValueNamesItsKey(String key, String value) {
    assertThatThrownBy(() -> SerializerManager.of(Map.of(key, value)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(key + " must be ")
        .hasMessageEndingWith("not \"" + value + "\"");
  }
}
