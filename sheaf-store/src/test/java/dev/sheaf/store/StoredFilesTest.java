package dev.sheaf.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.stats.BoundType;
import dev.sheaf.internal.stats.Statistics;
import dev.sheaf.internal.stats.ValueBounds;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Object files that release 0.1.0 wrote and every later release must open, one for each codec. */
class StoredFilesTest {
  private static final Path DIRECTORY = Path.of("src/test/samples/v1");
  private static final int COUNT = 6_000;
  private static final LocalDate DAY = LocalDate.of(2020, 2, 28);
  private static final LocalDateTime NOON = DAY.atTime(12, 0);

  /** Has a field for each type of bounds. */
  record Reading(
      long id,
      boolean valid,
      double level,
      BigDecimal cost,
      String site,
      LocalDate day,
      Instant sent,
      LocalDateTime taken,
      List<String> tags) {
    static Reading of(int id) {
      int step = id / 2_000;
      return new Reading(
          id,
          step == 1,
          step / 4.0,
          BigDecimal.valueOf(step, 2),
          step == 1 ? null : "site-" + step,
          DAY.plusDays(step),
          Instant.ofEpochSecond(step),
          NOON.plusHours(step),
          List.of("tag"));
    }
  }

  private static final List<Reading> READINGS =
      IntStream.range(0, COUNT).mapToObj(Reading::of).toList();

  static List<String> codecs() {
    return List.of("sheaf", "lz4", "lzf", "snappy", "zstd");
  }

  private static Path path(String codec) {
    return DIRECTORY.resolve("readings-" + codec + ".sheaf");
  }

  @ParameterizedTest
  @MethodSource("codecs")
  void eachSampleOpens(String codec) throws IOException {
    ObjectFile file = ObjectFile.at(path(codec));
    assertThat(file.count()).isEqualTo(COUNT);
    assertThat(Sale.drain(file.read(Reading.class))).isEqualTo(READINGS);
  }

  @Test
  void theOutlineAndTheStatisticsMeanWhatTheyDid() throws IOException {
    try (ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path("sheaf")))) {
      Outline.Node root = file.outline().roots().iterator().next();
      assertThat(root.plan().name()).isEqualTo(Reading.class.getName());
      assertThat(root.places()).containsOnlyKeys(".cost", ".day", ".sent", ".taken", ".tags");

      assertThat(file.blocks()).hasSizeGreaterThan(1);
      Statistics all = new Statistics();
      file.blocks().forEach(block -> file.statistics(block).fields().forEach(all::add));
      assertThat(all.fields())
          .isEqualTo(
              Map.of(
                  ".id", whole(BoundType.INTEGER, 0L, COUNT - 1L, 0),
                  ".valid", whole(BoundType.BOOLEAN, false, true, 0),
                  ".level", whole(BoundType.FLOATING, 0.0, 0.5, 0),
                  ".cost",
                      whole(BoundType.DECIMAL, new BigDecimal("0.00"), new BigDecimal("0.02"), 2),
                  ".site",
                      new Statistics.Field(
                          2_000, new ValueBounds(BoundType.STRING, 4_000, "site-0", "site-2")),
                  ".day", whole(BoundType.DATE, DAY, DAY.plusDays(2), 0),
                  ".sent", whole(BoundType.TIMESTAMP, Instant.EPOCH, Instant.ofEpochSecond(2), 6),
                  ".taken", whole(BoundType.DATE_TIME, NOON, NOON.plusHours(2), 6)));
    }
  }

  private static Statistics.Field whole(BoundType type, Object min, Object max, int scale) {
    return new Statistics.Field(0, new ValueBounds(type, COUNT, min, max, scale));
  }
}
