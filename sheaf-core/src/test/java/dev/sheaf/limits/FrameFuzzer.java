package dev.sheaf.limits;

import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.format.Samples;
import dev.sheaf.internal.ClassFreeReading;
import dev.sheaf.internal.Configuration;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Jazzer's target: any bytes give records or a {@link SheafException}. See {@code
 * docs/reference/trust.md}.
 */
public final class FrameFuzzer {
  private static final Sheaf SHEAF = Samples.builder().build();

  /** These hand parts to the JDK's classes, which may refuse them as any class may. */
  private static final String BUILDERS =
      ".*\\.((Fixed|Mutable)(Codec|Containers)|Views|JavaStreams).*";

  private FrameFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    failureOf(input);
  }

  /** Reads and scans to the end past the checksums, and returns the first refusal, if any. */
  static SheafException failureOf(byte[] input) {
    byte[] bytes = Frames.sealed(input);
    Configuration library = Configuration.of(SHEAF);
    Function<InputStream, OpenReader> withClasses =
        in -> library.engine().reader(in, library.finder(Object.class, null));
    Function<InputStream, OpenReader> without = new ClassFreeReading()::open;
    return Stream.of(
            drain(withClasses.apply(new ByteArrayInputStream(bytes))),
            drain(
                withClasses
                    .apply(new ByteArrayInputStream(bytes))
                    .where(Object.class, new Prying())),
            drain(without.apply(new ByteArrayInputStream(bytes)).where(Object.class, new Prying())))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static SheafException drain(OpenReader reader) {
    try {
      while (reader.read() != OpenReader.END) {}
      return null;
    } catch (SheafException e) {
      if (e.getCause() instanceof OutOfMemoryError error) {
        throw error; // The reader survived, but so few bytes should not have come this far.
      }
      if (isUnchecked(e.getCause())) {
        throw new AssertionError("A check of the data is missing", e);
      }
      return e;
    } finally {
      reader.close();
    }
  }

  /** Whether Sheaf's own code, not a class's, tripped over an index, a null or a date. */
  private static boolean isUnchecked(Throwable failure) {
    return (failure instanceof IndexOutOfBoundsException
            || failure instanceof NullPointerException
            || failure instanceof ArithmeticException
            || (failure != null && failure.getClass() == DateTimeException.class))
        && Stream.of(failure.getStackTrace())
            .map(StackTraceElement::getClassName)
            .filter(name -> !name.startsWith("java.") && !name.startsWith("jdk."))
            .limit(1)
            .anyMatch(name -> name.startsWith("dev.sheaf.internal.") && !name.matches(BUILDERS));
  }

  /** Each sample value in rows and in columns. */
  static List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    List<Object> values =
        new ArrayList<>(
            List.of(
                Locale.CANADA,
                BigInteger.TEN.pow(99).negate(),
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
              } else if (name.equals("text")) {
                seeds.add(Streams.write(SHEAF, records));
              } else {
                values.addAll(records);
              }
            });
    for (Object value : values) {
      seeds.add(SHEAF.serialize(value));
      List<Object> records = new ArrayList<>(Collections.nCopies(16, null));
      records.addAll(Arrays.asList(value, null, value, value));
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
