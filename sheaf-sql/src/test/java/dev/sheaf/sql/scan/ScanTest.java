package dev.sheaf.sql.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.DamagedDataException;
import dev.sheaf.SheafException;
import dev.sheaf.sql.Expression;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.store.ObjectFile;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a scan leaves undone, and where it must not. */
@SuppressWarnings("UnusedVariable") // Sheaf reads the fields.
class ScanTest {
  private static final int COUNT = 20_000;
  private static final AtomicInteger BUILT = new AtomicInteger();

  @TempDir Path folder;

  /** Each event has one. Its check must not keep a scan from the columns. */
  record Line(int count) {
    Line {
      BUILT.incrementAndGet();
      Objects.checkIndex(count, COUNT);
    }
  }

  record Event(
      long id,
      int code,
      String kind,
      Instant at,
      List<Line> lines,
      List<String> tags,
      Map<String, Integer> counts) {
    static Event of(int i) {
      return new Event(
          i,
          i % 100,
          i % 100 == 7 ? "7" : "other",
          Instant.ofEpochSecond(i),
          List.of(new Line(i % 100)),
          List.of("tag" + i % 100),
          Map.of("k", i % 100));
    }
  }

  static final class Doubling implements Serializable {
    int number;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      number *= 2;
    }
  }

  static class Parent {
    int number = 1;
  }

  static final class Shadowing extends Parent {
    @SuppressWarnings("HidingField")
    int number = 2;
  }

  record Anything(Object value) {}

  /** Its text is packed as words, of which a scan expands only those that it reads. */
  record Post(int id, String title, String body, BitSet bytes) {
    static Post of(int id) {
      Random random = new Random(id);
      return new Post(
          id,
          id % 11 == 0 ? null : words(random, 9),
          words(random, id % 37 == 5 ? 400 : 9),
          BitSet.valueOf(words(random, 8).getBytes(StandardCharsets.UTF_8)));
    }

    private static String words(Random random, int count) {
      return random
          .ints(count, 0, 150)
          .mapToObj(word -> Integer.toString(word * 7_654_321, 36))
          .collect(Collectors.joining(" "));
    }
  }

  @Test
  void recordsThatPassHaveTheirOwnWords() throws IOException {
    ObjectFile file = write(Post::of);
    List<Post> all = IntStream.range(0, COUNT).mapToObj(Post::of).toList();
    for (String filter :
        List.of("id % 97 = 5", "id % 3 = 0", "title LIKE '0 %'", "body LIKE '% 0'")) {
      assertThat(scan(file, Post.class, filter))
          .isNotEmpty()
          .isEqualTo(all.stream().filter(Expression.compile(filter, Post.class)).toList());
    }
  }

  private ObjectFile write(IntFunction<?> records) throws IOException {
    ObjectFile file = ObjectFile.at(folder.resolve("file"));
    file.write(IntStream.range(0, COUNT).mapToObj(records).toList());
    return file;
  }

  private static <T> List<T> scan(ObjectFile file, Class<T> type, String filter)
      throws IOException {
    List<T> found = new ArrayList<>();
    BUILT.set(0);
    file.read(type, Expression.compile(filter, type)).forEach(found::add);
    return found;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "code = 7",
        "kind = '7'",
        "code = 7 AND CAST(kind AS INT) = 7",
        "lines[0].count = 7 AND size(lines) = 1",
        "counts['k'] = 7",
        "array_contains(tags, 'tag7')",
        "year(at) = 1999 OR NOT (code <> 7)"
      })
  void onlyRecordsThatPassAreBuilt(String filter) throws IOException {
    List<Event> found = scan(write(Event::of), Event.class, filter);

    assertThat(BUILT).hasValue(COUNT / 100);
    assertThat(found)
        .isEqualTo(IntStream.range(0, COUNT / 100).mapToObj(i -> Event.of(100 * i + 7)).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"id < 3", "id IN (0, 1, 2)", "id < 2.5", "at < '1970-01-01 00:00:03'"})
  void aBlockThatItsStatisticsRuleOutIsNotRead(String filter) throws IOException {
    ObjectFile file = write(Event::of);
    byte[] bytes = Files.readAllBytes(folder.resolve("file"));
    bytes[bytes.length / 2] ^= 1;
    Files.write(folder.resolve("file"), bytes);

    assertThat(scan(file, Event.class, filter)).hasSize(3);
    assertThatThrownBy(() -> scan(file, Event.class, "code = 7"))
        .isInstanceOf(DamagedDataException.class);
  }

  @Test
  void aFailureComesAfterTheRecordsBeforeIt() throws IOException {
    List<Event> found = new ArrayList<>();
    var records =
        write(Event::of).read(Event.class, Expression.compile("9 / (id - 5000) < 0", Event.class));

    assertThatThrownBy(() -> records.forEach(found::add)).isInstanceOf(ExpressionException.class);
    assertThat(found).hasSize(5000);
  }

  @Test
  void aFailureIsRaisedInABlockWhereNothingPasses() throws IOException {
    ObjectFile file = write(Event::of);

    assertThatThrownBy(() -> scan(file, Event.class, "lines[1] IS NULL AND id < 0"))
        .hasMessageContaining("Index 1 is outside");
  }

  @Test
  void anOptionalInAnObjectFieldIsWhatItHolds() throws IOException {
    ObjectFile file = write(i -> new Anything(Optional.of(Optional.of(i).filter(n -> n % 4 > 0))));

    for (String text : List.of("value IS NULL", "CAST(value AS INT) % 4 = 1")) {
      Expression<Anything> filter = Expression.compile(text, Anything.class);
      assertThat(scan(file, Anything.class, text)).hasSize(COUNT / 4).allMatch(filter);
    }
  }

  @Test
  void anEarlyTimestampIsFoundByTheDayThatItShows() throws IOException {
    ObjectFile file = write(i -> Timestamp.valueOf("1500-01-15 12:00:00"));

    assertThat(scan(file, Timestamp.class, "value < '1500-01-17'")).hasSize(COUNT);
    assertThat(scan(file, Timestamp.class, "value > '1500-01-17'")).isEmpty();
  }

  @Test
  void aFieldThatAHookChangesIsTestedAsItIsBuilt() throws IOException {
    ObjectFile file =
        write(
            i -> {
              Doubling doubling = new Doubling();
              doubling.number = i;
              return doubling;
            });

    assertThat(scan(file, Doubling.class, "number = 30000"))
        .extracting(found -> found.number)
        .containsExactly(30_000);
  }

  @Test
  void aHiddenFieldIsThatOfTheExpressionsClass() throws IOException {
    ObjectFile file = write(i -> new Shadowing());

    assertThat(scan(file, Parent.class, "number = 1")).hasSize(COUNT);
    assertThat(scan(file, Shadowing.class, "number = 1")).isEmpty();
  }

  @Test
  void valuesOfTheWrongClassFailEvenWhereNoneWouldPass() throws IOException {
    ObjectFile shorts = write(i -> new Anything((short) 1));
    assertThatThrownBy(() -> scan(shorts, Anything.class, "CAST(value AS INT) = 9"))
        .hasMessageContaining("java.lang.Short");

    ObjectFile lines = write(Line::new);
    assertThatThrownBy(() -> scan(lines, Event.class, "false OR id < 0"))
        .isInstanceOf(SheafException.class)
        .hasMessageContaining("but the record is");
  }

  @Test
  void recordsThatAreSingleValuesAndLongFiltersAreScannedToo() throws IOException {
    String ranges =
        IntStream.range(0, 500)
            .mapToObj(i -> "value BETWEEN " + 10 * i + " AND " + (10 * i + 1))
            .collect(Collectors.joining(" OR "));

    assertThat(scan(write(i -> i), Integer.class, ranges)).hasSize(1000);
  }

  @Test
  void anyPredicateIsAFilterAndAnExpressionMustBeBoolean() throws IOException {
    ObjectFile file = write(Line::new);

    assertThat(file.read(Line.class, line -> line.count() == 5)).containsExactly(new Line(5));
    assertThatThrownBy(() -> scan(file, Line.class, "count + 1")).hasMessageContaining("BOOLEAN");
  }
}
