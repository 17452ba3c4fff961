package dev.sheaf.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.Sheaf;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Jvm;
import dev.sheaf.testing.Streams;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A JVM with no flags uses Sheaf without a warning, and agrees with this one on the bytes. */
class PlainJvmTest {
  static final class Child {
    static final class Frozen extends ArrayList<String> {
      final int page;

      Frozen(int page) {
        this.page = page;
      }
    }

    private Child() {}

    public static void main(String[] arguments) throws Exception {
      Sheaf sheaf = Streams.trusting(true);
      // One value for each way of reaching into a class.
      List<Object> values =
          List.of(
              Sale.numbered(2),
              new Box(1),
              new Frozen(1),
              new IllegalStateException("a"),
              Collections.unmodifiableMap(new LinkedHashMap<>(4, 1, true)),
              Pattern.compile("a"),
              new EnumMap<>(TimeUnit.class),
              new AtomicLong(),
              Map.Entry.comparingByKey());
      int read = Streams.read(sheaf, Streams.write(sheaf, Collections.nCopies(40, values))).size();
      Files.write(Path.of(arguments[0]), Streams.write(sheaf, Sale.range(0, 3_000)));
      System.out.print("read " + read);
    }
  }

  @Test
  void printsNoWarningAndWritesTheSameBytes(@TempDir Path directory) throws Exception {
    Path stream = directory.resolve("stream");

    assertThat(Jvm.run(directory, List.of(), Child.class, stream.toString())).isEqualTo("read 40");
    assertThat(Files.readAllBytes(stream))
        .isEqualTo(Streams.write(Streams.trusting(true), Sale.range(0, 3_000)));
  }
}
