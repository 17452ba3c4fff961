package dev.sheaf.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.DamagedDataException;
import dev.sheaf.GenericType;
import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.internal.Configuration;
import dev.sheaf.internal.Engine;
import dev.sheaf.store.internal.file.Block;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import dev.sheaf.store.internal.file.ObjectFileWriter;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectFileTest {
  private static final List<Sale> SALES = Sale.first(20_000);

  @TempDir Path folder;
  private Path path;
  private ObjectFile file;

  @SuppressWarnings("ArrayRecordComponent")
  private record Parcel(int id, byte[] content, Object label) {}

  @BeforeEach
  void nameTheFile() {
    path = folder.resolve("sales.sheaf");
    file = ObjectFile.at(path);
  }

  private List<Path> listFolder() throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPrivateFileStaysPrivateWhenItIsReplaced() throws IOException {
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(Files.createFile(path), ownerOnly);

    file.write(Sale.first(3));

    assertThat(file.count()).isEqualTo(3);
    assertThat(Files.getPosixFilePermissions(path)).isEqualTo(ownerOnly);
  }

  @Test
  void recordsComeBackUnderEveryCodecAndEqualInputGivesEqualBytes() throws IOException {
    for (String codec : CompressionCodec.names()) {
      ObjectFile compressed = file.compressedWith(CompressionCodec.named(codec));
      compressed.write(SALES);
      byte[] first = Files.readAllBytes(path);
      compressed.write(SALES);

      assertThat(Sale.drain(file.read(Sale.class))).isEqualTo(SALES);
      assertThat(file.count()).isEqualTo(SALES.size());
      assertThat(Files.readAllBytes(path)).isEqualTo(first);
    }
  }

  @Test
  void aFileMayBeEmptyOrHoldNulls() throws IOException {
    file.write(List.of());
    assertThat(Sale.drain(file.read(Sale.class))).isEmpty();

    file.write(Arrays.asList(null, Sale.of(1), null));
    assertThat(Sale.drain(file.read(Sale.class))).containsExactly(null, Sale.of(1), null);
  }

  @ParameterizedTest
  @ValueSource(ints = {3_001, 50_000, 1 << 30})
  void rangesThatTileTheFileGiveEveryRecordOnce(int step) throws IOException {
    file.write(SALES);
    List<Sale> all = new ArrayList<>();
    int parts = 0;
    for (long from = 0; from < Files.size(path); from += step) {
      parts += all.addAll(Sale.drain(file.read(Sale.class, from, from + step))) ? 1 : 0;
    }

    assertThat(all).isEqualTo(SALES);
    assertThat(parts > 1).isEqualTo(step < Files.size(path));
  }

  @Test
  void aRecordMaySpanFramesAndChunks() throws IOException {
    byte[] large = new byte[3 << 20];
    new Random(1).nextBytes(large);
    List<Parcel> parcels =
        List.of(new Parcel(1, new byte[1], "a"), new Parcel(2, large, "b"), new Parcel(3, null, 3));
    file.write(parcels);

    List<Parcel> back = Sale.drain(file.read(Parcel.class));
    assertThat(back).extracting(Parcel::label).containsExactly("a", "b", 3);
    assertThat(Arrays.equals(back.get(1).content, large)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10, 1 << 20})
  void aRecordThatFailsIsLeftOut(int bytesBeforeTheFault) throws IOException {
    Parcel bad = new Parcel(-1, new byte[bytesBeforeTheFault], Thread.currentThread());
    try (ObjectFile.Writer writer = file.writer()) {
      for (int id = 0; id < 3; id++) {
        assertThatThrownBy(() -> writer.write(bad)).hasMessageContaining("Parcel.label");
        assertThatThrownBy(() -> writer.write(bad)).hasMessageContaining("Parcel.label");
        writer.write(new Parcel(id, null, "good"));
      }
      assertThatThrownBy(() -> writer.write(bad)).isInstanceOf(SheafException.class);
      writer.commit();
    }

    assertThat(Sale.drain(file.read(Parcel.class))).extracting(Parcel::id).containsExactly(0, 1, 2);
    assertThat(file.count()).isEqualTo(3);
  }

  @Test
  void aFileAppearsWholeOrNotAtAll() throws IOException {
    try (ObjectFile.Writer writer = file.writer()) {
      for (Sale sale : SALES) {
        writer.write(sale);
      }
      assertThat(path).doesNotExist();
    }
    assertThat(listFolder()).isEmpty();

    file.write(Sale.first(2));
    assertThatThrownBy(() -> file.write(List.of(Sale.of(9), Thread.currentThread())))
        .isInstanceOf(SheafException.class);
    assertThat(listFolder()).containsExactly(path);
    assertThat(Sale.drain(file.read(Sale.class))).isEqualTo(Sale.first(2));
  }

  /** A huge record fails while it is being written, and small ones when their block ends. */
  @ParameterizedTest
  @ValueSource(ints = {1_000, 2_000_000})
  void aStreamThatHasFailedIsNeverFinished(int recordSize) throws IOException {
    OutputStream failsOnce =
        new FilterOutputStream(OutputStream.nullOutputStream()) {
          private int calls;

          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            if (++calls == 3) {
              throw new IOException("disk full");
            }
          }
        };
    Engine engine = Configuration.of(Sheaf.create()).engine();
    ObjectFileWriter writer =
        new ObjectFileWriter(
            failsOnce, engine, "lz4", CompressionCodec.named("lz4")::compressedOutputStream);
    Random random = new Random(1);
    byte[] record = new byte[recordSize];

    assertThatThrownBy(
            () -> {
              for (int written = 0; written < 2_000_000; written += recordSize) {
                random.nextBytes(record);
                writer.write(record);
              }
            })
        .isExactlyInstanceOf(IOException.class)
        .hasMessage("disk full");
    assertThatThrownBy(writer::finish).hasMessageContaining("failed at an earlier write");
  }

  @Test
  void everyCutAndEveryChangedByteIsAnErrorThatNamesFileAndOffset() throws IOException {
    file.write(Sale.first(20));
    byte[] bytes = Files.readAllBytes(path);

    for (int at = 0; at < bytes.length; at++) {
      assertDamaged(Arrays.copyOf(bytes, at));
      byte[] changed = bytes.clone();
      changed[at] ^= (byte) (1 << (at % 8));
      assertDamaged(changed);
    }
    assertDamaged(ByteBuffer.allocate(2 * bytes.length).put(bytes).put(bytes).array());
  }

  private void assertDamaged(byte[] bytes) throws IOException {
    Files.write(path, bytes);
    assertThatThrownBy(() -> Sale.drain(file.read(Sale.class)))
        .isInstanceOf(DamagedDataException.class)
        .hasMessageStartingWith("Cannot read " + path + " at offset ");
  }

  @Test
  void damageIsPlacedAtItsBlockAndSparesTheOthers() throws IOException {
    file.write(Sale.first(40_000));
    Block second;
    try (ObjectFileReader reader = ObjectFileReader.open(FileAccess.open(path))) {
      second = reader.blocks().get(1);
    }
    byte[] bytes = Files.readAllBytes(path);
    bytes[(int) second.start() + 100] ^= 1;
    Files.write(path, bytes);

    assertThatThrownBy(() -> Sale.drain(file.read(Sale.class)))
        .hasMessage(
            "Cannot read %s at offset %d: the chunk's checksum does not match",
            path, second.start());
    assertThat(Sale.drain(file.read(Sale.class, second.end(), bytes.length)))
        .endsWith(Sale.of(39_999));
  }

  /** In a block of the full size, these words would overflow their dictionary. */
  @Test
  void aLargeVocabularyTakesNoMoreThanInAStream() throws IOException {
    Random random = new Random(1);
    List<String> words =
        Stream.generate(() -> (long) Math.pow(30_000, random.nextDouble()))
            .map(rank -> Long.toString((rank * 0x9E3779B97F4A7C15L) >>> 8, 36))
            .limit(60_000)
            .toList();
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    try (RecordWriter<String> out = Sheaf.builder().build().writer(stream)) {
      words.forEach(out::write);
    }

    file.write(words);

    assertThat(Files.size(path)).isLessThan(stream.size() * 21L / 20);
  }

  /** Nulls fill a frame with the most values, and random numbers with the most bytes. */
  @Test
  void theFullestFramesComeBack() throws IOException {
    long[] noise = new Random(1).longs(300_000).toArray();
    List<Object> records =
        List.of(
            Arrays.asList(new Object[1_200_000]),
            new ArrayList<>(Collections.nCopies(700_000, "")),
            noise,
            LongStream.of(noise).mapToObj(Long::toOctalString).limit(100_000).toList());
    file.write(records);

    List<Object> back = new ArrayList<>();
    try (DeserializationStream<Object> in = file.read(Object.class)) {
      in.forEach(back::add);
    }
    assertThat(Arrays.deepEquals(back.toArray(), records.toArray())).isTrue();
  }

  @Test
  void whatAFilterThrowsReachesTheCallerAsItIs() throws IOException {
    file.write(SALES);
    for (RuntimeException own :
        List.of(
            new UncheckedIOException(new IOException("the filter's own file is gone")),
            new SheafException("the filter's own bytes are not readable", null),
            new DamagedDataException("the filter's own bytes are cut", 0),
            new IndexOutOfBoundsException())) {
      DeserializationStream<Sale> sales =
          file.read(
              Sale.class,
              sale -> {
                throw own;
              });
      assertThatThrownBy(sales::readObject).isSameAs(own);
    }
  }

  @Test
  void mistakesAreNamed() throws IOException {
    assertThatThrownBy(() -> ObjectFile.at(folder.resolve("no/file")).writer())
        .hasMessageContaining("its folder does not exist");
    assertThatThrownBy(() -> ObjectFile.at(folder).read(Sale.class))
        .hasMessageContaining("is a folder");
    Files.writeString(path, "id,shop\n");
    assertThatThrownBy(() -> file.read(Sale.class)).hasMessageContaining("not a Sheaf object file");

    file.write(Sale.first(1));
    assertThatThrownBy(() -> file.read(Object.class).readObject())
        .hasMessageContainingAll("allow(\"dev.sheaf.store.Sale\")", path.toString());
    ObjectFile trusting = file.using(Sheaf.builder().allow(Sale.class.getName()).build());
    assertThat(trusting.read(Object.class).readObject()).isEqualTo(Sale.of(0));
    assertThatThrownBy(() -> trusting.read(String.class).readObject())
        .hasMessageContainingAll("Expected java.lang.String", path.toString());
  }

  @Test
  void aGenericTypeTrustsItsArguments() throws IOException {
    ObjectFile lists = ObjectFile.at(folder.resolve("lists"));
    lists.write(List.of(List.of(Sale.of(0)), List.of()));
    GenericType<List<Sale>> type = new GenericType<>() {};

    assertThat(lists.read(type)).containsExactly(List.of(Sale.of(0)), List.of());
    assertThat(lists.read(type, sales -> !sales.isEmpty())).containsExactly(List.of(Sale.of(0)));
  }
}
