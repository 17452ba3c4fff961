package dev.sheaf.limits;

import dev.sheaf.RecordReader;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.format.Samples;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;

/**
 * Jazzer's target: any bytes give records or a {@link SheafException}. See {@code docs/trust.md}.
 */
public final class FrameFuzzer {
  private static final Sheaf SHEAF = Samples.builder().build();

  private FrameFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Throwable failure = failureOf(input);
    if (failure != null && failure.getCause() instanceof OutOfMemoryError error) {
      throw error; // The reader survived, but so few bytes should not have come this far.
    }
  }

  /** Reads to the end past the checksums, and returns the refusal if there is one. */
  static SheafException failureOf(byte[] input) {
    try (RecordReader<Object> reader =
        SHEAF.reader(new ByteArrayInputStream(Frames.sealed(input)), Object.class)) {
      reader.forEach(record -> {});
      return null;
    } catch (SheafException e) {
      return e;
    }
  }

  /** Each sample value in rows and in columns. */
  static List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    List<Object> values =
        new ArrayList<>(
            List.of(
                Locale.CANADA,
                Pattern.compile("a+"),
                URI.create("a:b"),
                new Properties(),
                new java.util.concurrent.ArrayBlockingQueue<>(2),
                new java.text.SimpleDateFormat("y", Locale.ROOT).getTimeZone(),
                com.google.common.collect.ImmutableSet.of(1, 2),
                com.google.common.collect.ImmutableListMultimap.of(1, 2),
                com.google.common.collect.HashMultiset.create(List.of(1))));
    Samples.all()
        .forEach(
            (name, records) -> {
              if (name.equals("encodings")) {
                seeds.add(
                    Streams.write(SHEAF, records.subList(records.size() - 40, records.size())));
              } else {
                values.addAll(records);
              }
            });
    for (Object value : values) {
      seeds.add(SHEAF.serialize(value));
      List<Object> records = new ArrayList<>(Collections.nCopies(16, null));
      records.addAll(Collections.nCopies(2, value));
      seeds.add(Streams.write(SHEAF, records));
    }
    return seeds;
  }

  /** Writes the seeds into a directory. */
  public static void main(String[] arguments) throws IOException {
    Path directory = Files.createDirectories(Path.of(arguments[0]));
    int number = 0;
    for (byte[] seed : seeds()) {
      Files.write(directory.resolve("seed-" + number++), seed);
    }
  }
}
