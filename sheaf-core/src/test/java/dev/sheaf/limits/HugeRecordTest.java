package dev.sheaf.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.RecordReader;
import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.testing.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Takes 5 GB of memory and 3 GB of disk: {@code -Dsheaf.huge=true}. */
@EnabledIfSystemProperty(named = "sheaf.huge", matches = "true")
class HugeRecordTest {
  static final class Child {
    private Child() {}

    /** One array past 2 GB, and many small ones, of numbers that no encoding shortens. */
    private static List<long[]> graph() {
      SplittableRandom random = new SplittableRandom(1);
      List<long[]> arrays = new ArrayList<>();
      for (int i = 0; i <= 100_000; i++) {
        long[] array = new long[i == 0 ? 300_000_000 : 1_100];
        Arrays.setAll(array, index -> random.nextLong());
        arrays.add(array);
      }
      return arrays;
    }

    private static String digest(Object record) {
      return record instanceof List<?> arrays
          ? arrays.size()
              + ":"
              + arrays.stream()
                  .mapToLong(array -> Arrays.hashCode((long[]) array))
                  .reduce(0, (a, b) -> 31 * a + b)
          : record.toString();
    }

    private static void write(Path file) throws IOException {
      try (RecordWriter<Object> writer = Sheaf.create().writer(Files.newOutputStream(file))) {
        for (Object record : List.of(graph(), "after")) {
          writer.write(record);
          System.out.println(digest(record));
        }
      }
    }

    public static void main(String[] arguments) throws IOException {
      Path file = Path.of(arguments[0]);
      write(file);
      try (RecordReader<Object> reader =
          Sheaf.create().reader(Files.newInputStream(file), Object.class)) {
        reader.forEach(record -> System.out.println(digest(record)));
      }
    }
  }

  @Test
  void threeGigabytesPassThroughAStream(@TempDir Path directory) throws Exception {
    Path file = directory.resolve("huge");
    List<String> digests =
        Jvm.run(directory, List.of("-Xmx5g"), Child.class, file.toString()).lines().toList();
    assertThat(Files.size(file)).isGreaterThan(3L << 30);
    assertThat(digests).hasSize(4).endsWith(digests.get(0), "after");
  }
}
