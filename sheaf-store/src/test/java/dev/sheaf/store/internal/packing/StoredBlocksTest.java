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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Joined streams with every type of block, which every later release must read. Their content
 * stands beside them in stock LZ4. {@code -Dsheaf.regenerate} rewrites those of the newest version.
 */
class StoredBlocksTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void theSampleGivesItsContent(int version) throws IOException {
    Path packed = Path.of("src/test/samples/v" + version, "streams.packed");
    Path plain = packed.resolveSibling("streams.lz4");
    if (System.getProperty("sheaf.regenerate") != null && version == BlockType.VERSION) {
      regenerate(packed, plain);
    }
    byte[] content = Packing.unpack(Files.readAllBytes(plain));

    assertThat(content).hasSizeGreaterThan(2 * StreamBuffer.BLOCK_SIZE);
    assertThat(Arrays.mismatch(Packing.unpack(Files.readAllBytes(packed)), content)).isEqualTo(-1);
  }

  private static void regenerate(Path packedFile, Path plainFile) throws IOException {
    Random random = new Random(1);
    var schema =
        Rows.struct(
            Rows.KEY,
            Rows.PRICE,
            Rows.PROSE,
            Rows.WIDE_DECIMAL,
            Rows.array(Rows.INT, 5),
            Rows.array(Rows.SHORT.orNull(0.2), 5),
            Rows.map(Rows.WORD, Rows.WORD.orNull(0.2)),
            Repetitive.repeated(Rows.vector(Rows.KEY, 9), 2),
            Rows.array(Rows.struct(Rows.INT, Rows.WORD), 3));
    List<byte[]> contents = new ArrayList<>();
    for (Layout layout : Layout.values()) {
      contents.add(Rows.stream(layout, Rows.draw(schema, 9_000, random)));
      contents.add(Rows.stream(layout, Rows.draw(Rows.anySchema(random), 3_000, random)));
    }
    contents.add(Frames.mixed(40, random));
    contents.add(Rows.stream(Layout.SHUFFLE, Rows.draw(Rows.struct(Frames.LISTS), 30_000, random)));
    contents.add(Rows.ofText(random));
    contents.add(new byte[0]);
    contents.add(new byte[2 * StreamBuffer.BLOCK_SIZE + 1]);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    for (int i = 0; i < contents.size(); i++) {
      packed.write(Packing.pack(contents.get(i), i % 4 == 0));
    }
    Files.createDirectories(packedFile.getParent());
    Files.write(packedFile, packed.toByteArray());
    Files.write(plainFile, Packing.lz4(Packing.join(contents.toArray(byte[][]::new))));
  }
}
