package dev.sheaf.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.SheafException;
import dev.sheaf.internal.stats.BoundType;
import dev.sheaf.internal.stats.Statistics;
import dev.sheaf.internal.stats.ValueBounds;
import dev.sheaf.store.internal.file.Block;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatisticsTest {
  private static final Comparator<String> BY_CODE_POINT =
      (a, b) -> Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());

  @TempDir Path folder;

  private record Numbers(double wide, float narrow, boolean flag) {}

  private record Words(String field, Object placed) {}

  private record Holder(Object first, Object second) {}

  private Path write(List<?> records) throws IOException {
    Path path = folder.resolve("file");
    ObjectFile.at(path).write(records);
    return path;
  }

  private Map<String, Statistics.Field> ofOneBlock(List<?> records) throws IOException {
    try (ObjectFileReader reader = ObjectFileReader.open(FileAccess.open(write(records)))) {
      assertThat(reader.blocks()).hasSize(1);
      return reader.statistics(reader.blocks().get(0)).fields();
    }
  }

  private static Statistics.Field field(
      long nulls, BoundType type, long count, Object min, Object max) {
    return field(nulls, type, count, min, max, 0);
  }

  private static Statistics.Field field(
      long nulls, BoundType type, long count, Object min, Object max, int scale) {
    return new Statistics.Field(nulls, new ValueBounds(type, count, min, max, scale));
  }

  @Test
  void eachBlockHasTheFiguresOfItsOwnRecords() throws IOException {
    Path path = write(Sale.first(40_000));
    try (ObjectFileReader reader = ObjectFileReader.open(FileAccess.open(path))) {
      assertThat(reader.blocks()).hasSizeGreaterThan(2);
      for (Block block : reader.blocks()) {
        List<Sale> sales =
            Sale.drain(ObjectFile.at(path).read(Sale.class, block.start(), block.end()));
        assertThat(reader.statistics(block).fields())
            .isEqualTo(
                Map.of(
                    ".id", expected(BoundType.INTEGER, sales.stream().map(Sale::id)),
                    ".shop", expected(BoundType.STRING, sales.stream().map(Sale::shop)),
                    ".price", expected(BoundType.FLOATING, sales.stream().map(Sale::price)),
                    ".day", expected(BoundType.DATE, sales.stream().map(Sale::day)),
                    ".note", expected(BoundType.STRING, sales.stream().map(Sale::note))));
      }
    }
  }

  private static Statistics.Field expected(BoundType type, Stream<?> stream) {
    List<?> all = stream.toList();
    List<?> values = all.stream().filter(Objects::nonNull).sorted().toList();
    return field(
        all.size() - values.size(),
        type,
        values.size(),
        values.get(0),
        values.get(values.size() - 1));
  }

  @Test
  void nanIsTheGreatest() throws IOException {
    assertThat(
            ofOneBlock(
                List.of(
                    new Numbers(Double.NaN, Float.NaN, true), new Numbers(-1, Float.NaN, true))))
        .containsEntry(".wide", field(0, BoundType.FLOATING, 2, -1.0, Double.NaN))
        .containsEntry(".narrow", field(0, BoundType.FLOATING, 2, Double.NaN, Double.NaN))
        .containsEntry(".flag", field(0, BoundType.BOOLEAN, 2, true, true));
    assertThat(ofOneBlock(List.of(new Numbers(0, -2f, true), new Numbers(0, -3f, false))))
        .containsEntry(".narrow", field(0, BoundType.FLOATING, 2, -3.0, -2.0));
  }

  @Test
  void stringsAreBoundedByCodePointWhateverTheirLength() throws IOException {
    Random random = new Random(4);
    String[] units = {"\0", "a", "\u00ff", "\u0100", "\uffff", "\ud83d\ude00"};
    for (int round = 0; round < 150; round++) {
      String prefix = "a".repeat(new int[] {0, 7, 8, 31, 40}[round % 5]);
      int alphabet = 2 + random.nextInt(units.length - 1);
      List<String> words = new ArrayList<>();
      for (int i = 0; i < 6; i++) {
        words.add(
            prefix
                + random
                    .ints(random.nextInt(4), 0, alphabet)
                    .mapToObj(u -> units[u])
                    .collect(Collectors.joining()));
      }
      String min = Collections.min(words, BY_CODE_POINT);
      String max = Collections.max(words, BY_CODE_POINT);

      var fields = ofOneBlock(words.stream().map(word -> new Words(word, word)).toList());
      ValueBounds bounds = fields.get(".field").bounds();
      assertThat(fields.get(".placed").bounds()).isEqualTo(bounds);
      assertThat(BY_CODE_POINT.compare((String) bounds.min(), min)).isNotPositive();
      assertThat(BY_CODE_POINT.compare((String) bounds.max(), max)).isNotNegative();
      if (prefix.length() <= 8) {
        assertThat(bounds).isEqualTo(new ValueBounds(BoundType.STRING, 6, min, max));
      }
    }
  }

  @Test
  void valuesAtPlacesAreBoundedAsSqlSeesThem() throws IOException {
    Instant noon = Instant.parse("2024-05-01T12:00:00.000000007Z");
    LocalDateTime local = LocalDateTime.of(1950, 1, 2, 3, 4, 5, 6);
    Object[] first = {DayOfWeek.MONDAY, new BigDecimal("9.5"), Timestamp.from(noon), 1, local};
    Object[] second = {DayOfWeek.FRIDAY, new BigDecimal("10"), null, 7L, local};

    assertThat(ofOneBlock(Arrays.asList(first, null, second)))
        .isEqualTo(
            Map.of(
                "", new Statistics.Field(1, null),
                "[0]", field(0, BoundType.STRING, 2, "FRIDAY", "MONDAY"),
                "[1]", field(0, BoundType.DECIMAL, 2, new BigDecimal("9.5"), BigDecimal.TEN, 1),
                "[2]", field(1, BoundType.TIMESTAMP, 1, noon, noon, 9),
                "[3]", field(0, BoundType.INTEGER, 2, 1L, 7L),
                "[4]", field(0, BoundType.DATE_TIME, 2, local, local, 9)));
  }

  @Test
  void valuesThatTheBoundsMissAreNotCounted() throws IOException {
    Sale shared = Sale.of(50);
    var fields =
        ofOneBlock(
            List.of(
                new Holder(Sale.of(1), Sale.of(2)),
                new Holder(shared, shared),
                new Holder(new Words("z".repeat(5_000), 1), List.of(Sale.of(99))),
                new Holder(new Words("b", "mixed"), null)));

    assertThat(fields)
        .containsEntry(".first.id", field(0, BoundType.INTEGER, 2, 1L, 50L))
        .containsEntry(".second.id", field(0, BoundType.INTEGER, 1, 2L, 2L))
        .containsEntry(".first.field", field(0, BoundType.STRING, 1, "b", "b"))
        .containsEntry(".first.placed", field(0, BoundType.INTEGER, 1, 1L, 1L))
        .containsEntry(".second", new Statistics.Field(1, null));
    assertThat(fields.keySet()).noneMatch(path -> path.contains("[]"));
  }

  @Test
  void aFailedRecordLeavesItsBlockWithoutFigures() throws IOException {
    Path path = folder.resolve("file");
    try (ObjectFile.Writer writer = ObjectFile.at(path).writer()) {
      writer.write(new Words("a", 1));
      assertThatThrownBy(() -> writer.write(new Words("z", Thread.currentThread())))
          .isInstanceOf(SheafException.class);
      writer.write(new Words("b", 2));
      writer.commit();
    }

    try (ObjectFileReader reader = ObjectFileReader.open(FileAccess.open(path))) {
      assertThat(reader.statistics(reader.blocks().get(0)).fields()).isEmpty();
      assertThat(reader.statistics(reader.blocks().get(1)).fields())
          .containsEntry(".field", field(0, BoundType.STRING, 1, "b", "b"));
    }
  }
}
