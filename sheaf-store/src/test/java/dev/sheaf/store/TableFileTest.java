package dev.sheaf.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.DamagedDataException;
import dev.sheaf.store.internal.column.Column;
import dev.sheaf.store.internal.column.ColumnPacker;
import dev.sheaf.store.internal.column.ColumnType;
import dev.sheaf.store.internal.column.ColumnValues;
import dev.sheaf.store.internal.column.FieldSelection;
import dev.sheaf.store.internal.column.RowCondition;
import dev.sheaf.store.internal.column.TypeKind;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.FileReader;
import dev.sheaf.store.internal.file.TableFileReader;
import dev.sheaf.store.internal.file.TableFileWriter;
import dev.sheaf.store.internal.file.TableScan;
import dev.sheaf.store.internal.packing.ByteStrings.Compressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableFileTest {
  private static final ColumnType TABLE =
      ColumnType.nested(
          "",
          TypeKind.STRUCT,
          List.of(ColumnType.of("id", TypeKind.LONG), ColumnType.of("noise", TypeKind.LONG)));

  private int reads;

  private static byte[] write(int batches, int rows, long groupBytes) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TableFileWriter writer =
        new TableFileWriter(out, TABLE, "{}", new ColumnPacker(Compressor.LZ4), groupBytes);
    for (long first = 0; first < (long) batches * rows; first += rows) {
      List<Column> columns = TABLE.children().stream().map(Column::new).toList();
      columns.forEach(column -> column.extend(rows));
      for (int i = 0; i < rows; i++) {
        columns.get(0).words()[i] = first + i;
        columns.get(1).words()[i] = noise(first + i);
      }
      writer.write(rows, columns);
    }
    writer.finish();
    return out.toByteArray();
  }

  private static long noise(long id) {
    return Long.reverse(id * 0x9E37_79B9_7F4A_7C15L);
  }

  private FileAccess access(byte[] file, boolean remote) {
    return new FileAccess("table", file.length, remote) {
      @Override
      protected void readFully(long offset, byte[] bytes, int from, int length) {
        reads++;
        System.arraycopy(file, (int) offset, bytes, from, length);
      }

      @Override
      public void close() {}
    };
  }

  private List<Long> ids(byte[] file, boolean remote, long from, long to) throws IOException {
    List<Long> ids = new ArrayList<>();
    try (TableFileReader reader = (TableFileReader) FileReader.open(access(file, remote))) {
      List<ColumnType> reversed = List.of(TABLE.children().get(1), TABLE.children().get(0));
      TableScan scan = reader.scan(from, to, reader.select(reversed), RowCondition.ALWAYS);
      for (int rows; (rows = scan.next()) > 0; ) {
        for (int i = 0; i < rows; i++) {
          long id = scan.columns().get(1).words()[i];
          ids.add(scan.columns().get(0).words()[i] == noise(id) ? id : -1);
        }
      }
    }
    return ids;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rangesThatTileTheFileGiveEveryRowOnce(boolean remote) throws IOException {
    byte[] file = write(50, 1_000, 30_000);
    for (int step : new int[] {7_001, 100_000, file.length}) {
      List<Long> ids = new ArrayList<>();
      for (long from = 0; from < file.length; from += step) {
        ids.addAll(ids(file, remote, from, from + step));
      }
      assertThat(ids).isEqualTo(LongStream.range(0, 50_000).boxed().toList());
    }
  }

  @Test
  void aRemoteFileTakesOneRequestForItsEndAndOneForEachRowGroup() throws IOException {
    byte[] file = write(20, 10_000, 800_000);

    assertThat(ids(file, true, 0, file.length)).hasSize(200_000);
    assertThat(reads).isEqualTo(3);
  }

  /** Spark wrote each from expressions over {@code range(20000)}. Later releases must open them. */
  @ParameterizedTest
  @ValueSource(strings = {"v1", "v2"})
  void theStoredSampleOpens(String version) throws IOException {
    Path sample = Path.of("src/test/samples", version, "table.sheaf");
    try (TableFileReader file = (TableFileReader) FileReader.open(FileAccess.open(sample))) {
      FieldSelection all = file.select(file.type().children());
      TableScan scan = file.scan(0, Long.MAX_VALUE, all, RowCondition.ALWAYS);
      long id = 0;
      for (int rows; (rows = scan.next()) > 0; ) {
        for (int i = 0; i < rows; i++, id++) {
          int row = i;
          assertThat(scan.columns().stream().map(each -> ColumnValues.get(each, row)).toList())
              .isEqualTo(sampleRow(id));
        }
      }
      assertThat(id).isEqualTo(20_000);
      assertThat(file.groups()).hasSize(2);
    }
  }

  private static List<Object> sampleRow(long id) {
    long thousands = id / 1_000;
    return Arrays.asList(
        id,
        id % 3 == 0,
        id % 7 == 0 ? null : (int) (id % 100),
        (double) thousands / 4,
        BigDecimal.valueOf(id / 100).setScale(2),
        BigDecimal.valueOf(id / 5_000, -25).setScale(1),
        "site-" + id % 4,
        id < 300 ? "https://example.com/pages/" + id : null,
        LocalDate.of(2020, 2, 28).plusDays(id / 2_000),
        Instant.ofEpochSecond(id),
        Collections.nCopies(
            (int) (id % 3), new ColumnValues.Fields(List.of("n"), List.of(id / 4_000))),
        new ColumnValues.Entries(List.of("k"), List.of(id / 10_000)));
  }

  @Test
  void everyChangedByteAndEveryCutIsFound() throws IOException {
    byte[] file = write(3, 10, 100);
    for (int at = Long.BYTES; at < file.length; at++) { // Only the magic at the end is read.
      byte[] changed = file.clone();
      changed[at] ^= 0x10;
      byte[] cut = Arrays.copyOf(file, at);

      assertThatThrownBy(() -> ids(changed, false, 0, Long.MAX_VALUE))
          .isInstanceOf(DamagedDataException.class)
          .hasMessageStartingWith("Cannot read table at offset");
      assertThatThrownBy(() -> ids(cut, true, 0, Long.MAX_VALUE)).hasMessageContaining("cut off");
    }
  }
}
