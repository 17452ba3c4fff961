package dev.sheaf.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sheaf.internal.Engine;
import dev.sheaf.internal.codec.Codecs;
import dev.sheaf.internal.codec.CustomCodecs;
import dev.sheaf.internal.encoding.ByteEncoding;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.StringEncoding;
import dev.sheaf.internal.frame.ColumnKind;
import dev.sheaf.internal.frame.FrameView;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CodecCatalog;
import dev.sheaf.internal.plan.Plan.Form;
import dev.sheaf.internal.trust.Loaders;
import dev.sheaf.internal.trust.Trust;
import dev.sheaf.testing.Graphs;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Files that release 0.1.0 wrote, and every later release must open. A sample holds its records
 * twice over: one to a frame in rows, and then in columns.
 */
class StoredSamplesTest {
  private static final int LAST_NUMBER_OF_VERSION_1 = 106;
  private static final Path DIRECTORY = Path.of("src/test/samples/v1");

  private static Path file(String name) {
    return DIRECTORY.resolve(name + ".sheaf");
  }

  private static List<Object> inRows(List<Object> records) {
    return records.subList(0, Math.min(records.size(), 60));
  }

  private static List<Object> inColumns(List<Object> records) {
    return Stream.concat(IntStream.range(0, 20).boxed(), records.stream()).toList();
  }

  @TestFactory
  Stream<DynamicTest> eachSampleOpens() {
    return Samples.all().entrySet().stream()
        .map(
            sample ->
                DynamicTest.dynamicTest(
                    sample.getKey(), () -> assertOpens(sample.getKey(), sample.getValue())));
  }

  private static void assertOpens(String name, List<Object> records) throws IOException {
    List<Object> expected = new ArrayList<>(inRows(records));
    expected.addAll(inColumns(records));
    List<Object> read = Streams.read(Samples.builder().build(), Files.readAllBytes(file(name)));
    assertThat(read.size()).isEqualTo(expected.size());
    for (int i = 0; i < read.size(); i++) {
      Object original = expected.get(i);
      if (original instanceof Samples.Hooked) {
        assertThat(read.get(i))
            .extracting("field", "extra", "owner")
            .containsExactly(1, "extra", Thread.currentThread());
      } else if (original instanceof StringBuilder
          || original instanceof Number
          || original instanceof AtomicBoolean
          || original instanceof ByteArrayOutputStream
          || original instanceof AtomicReference) {
        assertThat(read.get(i)).hasSameClassAs(original).hasToString(original.toString());
      } else if (original instanceof List && !(original instanceof Serializable)) {
        assertThat(read.get(i)).isEqualTo(original); // A sublist comes back as a list of its own.
      } else {
        Graphs.assertIsomorphic(original, read.get(i));
      }
    }
  }

  @Test
  void theSamplesHoldEveryNumberedTypeAndEveryFormThatNeedsNoSpark() throws IOException {
    CodecCatalog catalog =
        new Codecs(new CustomCodecs(List.of(Samples.CODEC)), Codecs.Source.NONE, type -> true);
    Recorder recorder = new Recorder(catalog, new TreeSet<>(), EnumSet.noneOf(Form.class));
    for (String name : Samples.all().keySet()) {
      var reader =
          new Engine(recorder, false)
              .reader(
                  Files.newInputStream(file(name)),
                  new Loaders(null, null, null, Trust.EVERYTHING, Object.class));
      while (reader.read() != dev.sheaf.internal.OpenReader.END) {}
      reader.close();
    }
    assertThat(recorder.numbers)
        .containsExactlyElementsOf(
            IntStream.rangeClosed(0, LAST_NUMBER_OF_VERSION_1)
                .filter(number -> catchThrowable(() -> catalog.numbered(number)) == null)
                .boxed()
                .toList());
    assertThat(recorder.forms)
        .isEqualTo(
            EnumSet.complementOf(
                EnumSet.of(
                    Form.SCHEMA,
                    Form.WRITABLE,
                    Form.KRYO_REGISTERED,
                    Form.SCALA_COLLECTION,
                    Form.LAMBDA)));
  }

  @Test
  @SuppressWarnings("EnumOrdinal")
  void theSamplesHoldEveryEncodingOfText() throws IOException {
    Set<String> found = new TreeSet<>();
    byte[] bytes = Files.readAllBytes(file("text"));
    FrameView frame = new FrameView();
    for (int at = 0; frame.parse(bytes, at, bytes.length); at += frame.length()) {
      while (!frame.isRows() && frame.data.remaining() > 0) {
        ByteSource column = new ByteSource(frame.data.getSection());
        ColumnKind type = ColumnKind.values()[column.getByte()];
        if (type == ColumnKind.STRINGS) {
          column.getUnsigned();
          found.add(StringEncoding.NAMES.get(column.getByte()));
        } else if (type == ColumnKind.BYTES) {
          found.add("bytes: " + ByteEncoding.NAMES.get(column.getByte()));
        }
      }
    }
    assertThat(found)
        .containsAll(StringEncoding.NAMES)
        .contains("bytes: words", "bytes: small alphabet");
  }

  private record Recorder(CodecCatalog catalog, Set<Integer> numbers, Set<Form> forms)
      implements CodecCatalog {
    @Override
    public Codec codecFor(Class<?> type) throws Refusal {
      return catalog.codecFor(type);
    }

    @Override
    public Codec describedCodecFor(Class<?> type) throws Refusal {
      Codec codec = catalog.describedCodecFor(type);
      forms.add(codec.plan().form());
      return codec;
    }

    @Override
    public Codec numbered(int number) {
      numbers.add(number);
      return catalog.numbered(number);
    }
  }
}
