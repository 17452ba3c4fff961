package dev.sheaf.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual's links, commands and summaries true. */
class ManualTest {
  private static final String TABLES = "../docs/benchmarks.md";
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\(([^)#:\\s]*)(?:#([^)]*))?\\)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(Path.of(".."));
        Stream<Path> docs = Files.walk(Path.of("../docs"))) {
      return Stream.concat(top, docs).filter(path -> path.toString().endsWith(".md")).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFilesAndHeadings(Path page) throws IOException {
    for (Matcher link = LOCAL_LINK.matcher(Files.readString(page)); link.find(); ) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as("headings of %s", target).contains(link.group(2));
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", ""))
        .map(heading -> heading.replace(' ', '-'))
        .toList();
  }

  @Test
  void everyCommandThatRefreshRunsParses() throws IOException {
    assertThat(Files.readAllLines(Path.of(TABLES)))
        .filteredOn(line -> line.startsWith("<!-- run "))
        .isNotEmpty()
        .map(line -> line.replaceAll("<!-- run | -->", "").split(" "))
        .allMatch(words -> Bench.commandLine().parseArgs(words).hasSubcommand());
  }

  @Test
  void theSummariesAreThoseOfTheTables() {
    String remedy = "run `sheaf-bench/refresh summary` after changing a table";
    assertThat(Path.of("../README.md"))
        .content()
        .as(remedy)
        .contains(BenchTest.run("summary", "--brief", "--page", TABLES));
    assertThat(Path.of("../docs/performance.md"))
        .content()
        .as(remedy)
        .contains(BenchTest.run("summary", "--page", TABLES));
  }
}
