package dev.sheaf.store.internal.packing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.store.internal.packing.Rows.Layout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Joined streams with every type of block, which every later release must read. Their content
 * stands beside them in stock LZ4. {@code StoredFilesTest} says how to rewrite both.
 */
class StoredBlocksTest {
  private static final Path PACKED = Path.of("src/test/samples/v1/streams.packed");
  private static final Path CONTENT = Path.of("src/test/samples/v1/streams.lz4");

  @Test
  void theSampleGivesItsContent() throws IOException {
    if (System.getProperty("sheaf.regenerate") != null) {
      regenerate();
    }
    byte[] content = Packing.unpack(Files.readAllBytes(CONTENT));

    assertThat(content).hasSizeGreaterThan(2 * Buffer.BLOCK_SIZE);
    assertThat(Arrays.mismatch(Packing.unpack(Files.readAllBytes(PACKED)), content)).isEqualTo(-1);
  }

  private static void regenerate() throws IOException {
    Random random = new Random(1);
    var schema =
        Rows.struct(
            Rows.KEY,
            Rows.PRICE,
            Rows.PROSE,
            Rows.WIDE_DECIMAL,
            Rows.array(Rows.INT, 5),
            Rows.array(Rows.struct(Rows.INT, Rows.WORD), 3));
    List<byte[]> contents = new ArrayList<>();
    for (Layout layout : Layout.values()) {
      contents.add(Rows.stream(layout, Rows.draw(schema, 5_000, random)));
      contents.add(Rows.stream(layout, Rows.draw(Rows.anySchema(random), 3_000, random)));
    }
    contents.add(Frames.mixed(40, random));
    contents.add(Rows.ofText(random));
    contents.add(new byte[0]);
    contents.add(new byte[2 * Buffer.BLOCK_SIZE + 1]);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (int i = 0; i < contents.size(); i++) {
      packed.write(Packing.pack(contents.get(i), i % 4 == 0));
    }
    Files.write(PACKED, packed.toByteArray());
    Files.write(CONTENT, Packing.lz4(Packing.join(contents.toArray(byte[][]::new))));
  }
}
