package dev.sheaf.sql.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.DamagedDataException;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.sql.Expression;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.resolve.Resolver;
import dev.sheaf.sql.internal.stored.StoredSchema;
import dev.sheaf.store.ObjectFile;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file's statistics, outline and index, changed under checksums that are right. */
class DamagedSummariesTest {
  private static final int TRAILER = 2 * Long.BYTES;
  private static final String FILTER =
      "id > 3 AND cost < 9 AND day > DATE'1970-01-02' AND at > TIMESTAMP'1970-01-01 00:00:01'"
          + " AND name LIKE 'n%' AND part.ratio < 9 AND size(tags) = 1 AND part.maybe = 1";

  record Inner(double ratio, Optional<Integer> maybe) {}

  record Row(
      int id,
      BigDecimal cost,
      LocalDate day,
      Instant at,
      String name,
      Inner part,
      Map<String, List<Integer>> tags) {
    static Row of(int i) {
      return new Row(
          i,
          BigDecimal.valueOf(i, 1),
          LocalDate.ofEpochDay(i),
          Instant.ofEpochSecond(i),
          "n" + i,
          new Inner(i, Optional.of(1)),
          Map.of("k", List.of(i)));
    }
  }

  @Test
  void giveRecordsOrATypedError(@TempDir Path folder) throws IOException {
    Path path = folder.resolve("rows");
    ObjectFile.at(path).write(IntStream.range(0, 8).mapToObj(Row::of).toList());
    byte[] sound = Files.readAllBytes(path);
    int start;
    try (ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path))) {
      start = (int) file.blocks().get(0).statistics();
    }
    Expression<Row> filter = Expression.compile(FILTER, Row.class);
    assertThat(ObjectFile.at(path).read(Row.class, filter)).hasSize(4);

    Random random = new Random(1);
    int damaged = 0;
    for (int i = Integer.getInteger("sheaf.mutations", 1500); i > 0; i--) {
      Files.write(path, mutated(sound, start, random));
      try {
        ObjectFile.at(path).read(Row.class, filter).forEach(row -> {});
        try (ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path))) {
          file.blocks().forEach(file::statistics);
          Resolver.resolve(FILTER, StoredSchema.of(List.of(file.outline())));
        }
      } catch (DamagedDataException e) {
        assertThat(e).hasMessageContaining(path.toString());
        damaged += e.getMessage().contains("checksum") ? 0 : 1;
      } catch (ExpressionException e) {
        // The schema is sound, but has no longer what the filter names.
      }
    }
    assertThat(damaged).isPositive();
  }

  /** Changes some bytes in the chunks from an offset on. */
  private static byte[] mutated(byte[] sound, int start, Random random) {
    byte[] bytes = sound.clone();
    for (int at = start; at < bytes.length - TRAILER; ) {
      int length = LittleEndian.getInt(bytes, at);
      for (int edits = random.nextInt(4) - (length < 16 ? 2 : 1); edits > 0; edits--) {
        bytes[at + Integer.BYTES + random.nextInt(length)] =
            (byte) random.nextInt(random.nextBoolean() ? 8 : 256);
      }
      byte[] offset = new byte[Long.BYTES];
      LittleEndian.putLong(offset, 0, at);
      CRC32C crc = new CRC32C();
      crc.update(offset);
      crc.update(bytes, at, Integer.BYTES + length);
      at += Integer.BYTES + length;
      LittleEndian.putInt(bytes, at, (int) crc.getValue());
      at += Integer.BYTES;
    }
    return bytes;
  }
}
