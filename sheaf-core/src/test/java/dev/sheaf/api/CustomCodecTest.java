package dev.sheaf.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.CustomCodec;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.CodePath;
import dev.sheaf.testing.Streams;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CustomCodecTest {
  private static final CustomCodec<Path, String> PATHS =
      CustomCodec.of(Path.class, String.class, Path::toString, Path::of);

  private final Sheaf sheaf = Sheaf.builder().codec(PATHS).build();

  record Job(Path input, Object extra) {}

  record Stamped(Instant at) {}

  record Named(String input, Object extra) {}

  @Test
  void takesEverySubclassWhereverItStands() {
    Job job = new Job(Path.of("a/b"), List.of(Path.of("c"), Map.of(Path.of("d"), 1)));
    assertThat(sheaf.deserialize(sheaf.serialize(job), Job.class)).isEqualTo(job);
    assertThat(sheaf.deserialize(sheaf.serialize(job.input), Path.class)).isEqualTo(job.input);
    assertThat(sheaf.copy(job)).isEqualTo(job);
  }

  @Test
  void keepsSharing() {
    Path path = Path.of("a");
    Job copy = sheaf.deserialize(sheaf.serialize(new Job(path, path)), Job.class);
    assertThat(copy.input).isEqualTo(path).isSameAs(copy.extra);
  }

  @Test
  void storedValuesArePackedLikeAnyField() {
    List<String> names = IntStream.range(0, 5_000).mapToObj(i -> "folder/file" + i % 4).toList();
    byte[] coded =
        Streams.write(sheaf, names.stream().map(name -> new Job(Path.of(name), null)).toList());
    byte[] plain = Streams.write(sheaf, names.stream().map(name -> new Named(name, null)).toList());
    assertThat(coded.length).isLessThan(plain.length + 300).isLessThan(names.size());
  }

  @Test
  void comesBeforeABuiltInCodec() {
    Sheaf days =
        Sheaf.builder()
            .codec(
                CustomCodec.of(
                    Instant.class, Long.class, Instant::getEpochSecond, Instant::ofEpochSecond))
            .build();
    assertThat(days.deserialize(days.serialize(Instant.ofEpochSecond(5, 7)), Instant.class))
        .isEqualTo(Instant.ofEpochSecond(5));
    Stamped exact = new Stamped(Instant.ofEpochSecond(5, 7));
    for (CodePath path : CodePath.values()) {
      for (int i = 0; i < 3; i++) {
        assertThat(path.run(() -> sheaf.copy(exact))).isEqualTo(exact);
        assertThat(path.run(() -> days.copy(exact)).at).isEqualTo(Instant.ofEpochSecond(5));
      }
    }
  }

  @Test
  void theStoredTypeIsTrusted() {
    Sheaf boxed =
        Sheaf.builder()
            .codec(
                CustomCodec.of(
                    Path.class,
                    Box.class,
                    path -> new Box(path.toString()),
                    box -> Path.of((String) box.value)))
            .build();
    assertThat(boxed.deserialize(boxed.serialize(Path.of("a")), Object.class))
        .isEqualTo(Path.of("a"));
  }

  @Test
  void aReaderWithoutTheCodecSaysSo() {
    byte[] bytes = sheaf.serialize(new Job(Path.of("a"), null));
    assertThatThrownBy(() -> Sheaf.create().deserialize(bytes, Job.class))
        .isInstanceOf(SheafException.class)
        .hasMessageContainingAll("java.nio.file.Path", "custom codec");
  }

  @Test
  void aResultThatCannotBeStoredIsRefusedByPath() {
    for (Function<Path, Object> encode :
        List.<Function<Path, Object>>of(
            path -> null,
            path -> path.resolve("x"),
            path -> {
              throw new IllegalStateException();
            })) {
      Sheaf broken =
          Sheaf.builder()
              .codec(CustomCodec.of(Path.class, Object.class, encode, stored -> Path.of("")))
              .build();
      assertThatThrownBy(() -> broken.serialize(new Job(Path.of("a"), null)))
          .isInstanceOf(SheafException.class)
          .hasMessageContaining("Job.input");
    }
  }

  @Test
  void aFailureToDecodeNamesTheType() {
    Sheaf broken =
        Sheaf.builder()
            .codec(CustomCodec.of(Path.class, String.class, path -> "\0", Path::of))
            .build();
    assertThatThrownBy(() -> broken.deserialize(broken.serialize(Path.of("a")), Path.class))
        .isExactlyInstanceOf(SheafException.class)
        .hasMessageContaining("Cannot read java.nio.file.Path");
  }

  @Test
  void aCodecThatCouldNotApplyEverywhereIsRefused() {
    assertThatThrownBy(
            () ->
                Sheaf.builder()
                    .codec(
                        CustomCodec.of(
                            CharSequence.class,
                            Integer.class,
                            CharSequence::length,
                            Object::toString)))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(
            () ->
                Sheaf.builder()
                    .codec(CustomCodec.of(Path.class, Path.class, path -> path, path -> path)))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
