package dev.sheaf.sql.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.sql.Expression;
import dev.sheaf.store.CompressionCodec;
import dev.sheaf.store.DeserializationStream;
import dev.sheaf.store.ObjectFile;
import dev.sheaf.store.internal.file.Block;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import dev.sheaf.store.internal.packing.PackingInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A scan of a file leaves a column's text compressed until it is needed. */
class DeferredTextTest {
  private static final String SITE = "https://shop.example.com/catalogue/autumn/";

  @TempDir Path folder;

  record Visit(int id, String page, String agent, List<String> links) {
    /** One record spans frames, and one has a long string. */
    static Visit of(int id) {
      return new Visit(
          id,
          id == 5_000 ? SITE.repeat(40) : id % 9 == 0 ? null : SITE + "Item?id=" + id * 7_919L,
          SITE + "Browser/" + id % 300,
          IntStream.range(0, id == 7_007 ? 30_000 : id % 3)
              .mapToObj(i -> SITE + id + "#" + i)
              .toList());
    }
  }

  private static final List<Visit> VISITS = IntStream.range(0, 12_000).mapToObj(Visit::of).toList();

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "zstd"})
  void filtersAndBuiltRecordsSeeTheText(String text) throws IOException {
    ObjectFile file =
        ObjectFile.at(folder.resolve("visits"))
            .compressedWith(
                CompressionCodec.named("sheaf", Map.of("spark.sheaf.codec.text", text)));
    file.write(VISITS);

    for (String condition :
        List.of(
            "id % 1000 = 7",
            "id >= 0", "page LIKE '%77'", "agent LIKE '%/299'", "size(links) > 2")) {
      Expression<Visit> filter = Expression.compile(condition, Visit.class);
      List<Visit> found = new ArrayList<>();
      try (DeserializationStream<Visit> in = file.read(Visit.class, filter)) {
        in.forEach(found::add);
      }
      assertThat(found).isNotEmpty().isEqualTo(VISITS.stream().filter(filter).toList());
    }
  }

  @Test
  void textThatNobodyAsksForIsNotDecompressed() throws IOException {
    Path path = folder.resolve("visits");
    ObjectFile.at(path).write(VISITS);
    Block block;
    try (ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path))) {
      block = file.blocks().get(0);
    }
    byte[] bytes = Files.readAllBytes(path);

    for (boolean deferred : new boolean[] {false, true}) {
      int chunk = (int) (block.statistics() - block.start());
      PackingInputStream in =
          new PackingInputStream(
              new ByteArrayInputStream(bytes, (int) block.start() + 4, chunk - 8));
      if (deferred) {
        in.deferTexts();
      }
      assertThat(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).contains(SITE))
          .isEqualTo(!deferred);
    }
  }
}
