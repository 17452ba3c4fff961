package dev.sheaf.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sheaf.store.ObjectFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every command, from the unpacked archive, as a user's shell runs it. */
class ArchiveIT {
  private static final String VERSION = System.getProperty("sheaf.version");

  @TempDir static Path folder;
  private static Path home;

  public record Sale(long id, String item) {}

  private record Run(int status, String out, String err) {
    String success() {
      assertThat(err).isEmpty();
      assertThat(status).isZero();
      return out;
    }
  }

  /** The archive goes into a folder with a space in its name, and is reached through a link. */
  @BeforeAll
  static void install() throws Exception {
    Path tools = Files.createDirectory(folder.resolve("my tools"));
    String archive = "target/sheaf-" + VERSION + ".tar.gz";
    assertThat(new ProcessBuilder("tar", "-xzf", archive, "-C", tools.toString()).start().waitFor())
        .isZero();
    home = tools.resolve("sheaf-" + VERSION).toRealPath();
    Path bin = Files.createDirectory(folder.resolve("bin"));
    Files.createSymbolicLink(bin.resolve("sheaf"), home.resolve("bin/sheaf"));

    // Spark's own launcher class on the archive's Spark jars, as a distribution's script runs it.
    // The first JVM saves its classes, which spares the later ones much of their start-up.
    Path submit =
        Files.writeString(
            bin.resolve("spark-submit"),
            """
            #!/bin/sh
            classes=ArchiveClassesAtExit
            [ -f spark.jsa ] && classes=SharedArchiveFile
            exec java -XX:$classes=spark.jsa -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "@%1$s/jvm.options" \\
              -cp "$(find "%1$s/lib" -name '*.jar' ! -name 'sheaf-*' ! -name 'tpch-*' | tr '\\n' :)" \\
              org.apache.spark.deploy.SparkSubmit "$@"
            """
                .formatted(home));
    assertThat(submit.toFile().setExecutable(true)).isTrue();
  }

  private static Run shell(String script) throws IOException, InterruptedException {
    Path out = folder.resolve("out.txt");
    Path err = folder.resolve("err.txt");
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-c", script)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().remove("SPARK_HOME");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("TMPDIR", folder.toString());
    builder
        .environment()
        .put("SHEAF_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + folder);
    builder.environment().merge("PATH", folder.resolve("bin") + ":", (path, bin) -> bin + path);
    int status = builder.start().waitFor();
    return new Run(status, Files.readString(out), Files.readString(err));
  }

  @Test
  void itHoldsTheManualAndTheLicences() throws Exception {
    assertThat(shell("sheaf --version").success()).isEqualTo("sheaf " + VERSION + "\n");
    assertThat(home.resolve("docs/spark.md")).exists();
    assertThat(home.resolve("LICENSE")).exists();
    assertThat(home.resolve("lib"))
        .isDirectoryNotContaining("glob:**/sheaf-{core,store,sql,spark}*");
    assertThat(home.resolve("THIRD-PARTY.txt")).content().contains("spark-core", "picocli");
  }

  @Test
  void inspectAndCat() throws Exception {
    ObjectFile.at(folder.resolve("sales.sheaf")).write(List.of(new Sale(1, "tea")));

    assertThat(shell("sheaf inspect sales.sheaf").success()).contains("Sale", "item");
    assertThat(shell("sheaf cat sales.sheaf").success()).isEqualTo("{\"id\":1,\"item\":\"tea\"}\n");
  }

  @Test
  void tune() throws Exception {
    assertThat(shell("sheaf tune --heap 8g --cores 4 --html plan.html").success()).isNotEmpty();
    assertThat(folder.resolve("plan.html")).content().contains("<html");
  }

  @Test
  void bashCompletesCommandsAndOptions() throws Exception {
    String complete =
        "source <(sheaf completion); COMP_WORDS=(sheaf %s); COMP_CWORD=%d; COMP_LINE=${COMP_WORDS[*]};"
            + " compopt() { :; }; _complete_sheaf; echo ${COMPREPLY[*]}";

    assertThat(shell(complete.formatted("ins", 1)).success()).isEqualTo("inspect\n");
    assertThat(shell(complete.formatted("compare --ma", 2)).success()).isEqualTo("--master\n");
  }

  @Test
  void aFailureIsOneLineOnStandardError() throws Exception {
    assertThat(shell("sheaf cat absent"))
        .isEqualTo(new Run(1, "", "sheaf: absent: no such file or folder\n"));
  }

  @Test
  void outputThatIsLostIsAFailure() throws Exception {
    ObjectFile.at(folder.resolve("many.sheaf")).write(Collections.nCopies(100_000, "some text"));
    assertThat(shell("set -o pipefail; sheaf cat many.sheaf | head -1"))
        .isEqualTo(new Run(141, "\"some text\"\n", ""));

    assumeTrue(Files.exists(Path.of("/dev/full")));
    for (String command : List.of("cat many.sheaf", "tune --heap 8g --cores 4 --json")) {
      Run run = shell("sheaf " + command + " >/dev/full");
      assertThat(run.status()).isOne();
      assertThat(run.err()).hasLineCount(1).startsWith("sheaf: cannot write the output: ");
    }
  }

  @Test
  void argumentsKeepTheirLettersInTheCLocale() throws Exception {
    ObjectFile.at(folder.resolve("cafe.sheaf")).write(List.of(new Sale(1, "café")));
    assertThat(shell("LC_ALL=C sheaf cat cafe.sheaf --where item=$'\"caf\\303\\251\"'").success())
        .contains("café");
  }

  @Test
  void theLauncherCopesWithAnOldJavaAndASmallHeap() throws Exception {
    Run old =
        shell(
            "mkdir -p old/bin; cp /bin/true old/bin/java; echo 'JAVA_VERSION=\"11.0.2\"' >old/release;"
                + " JAVA_HOME=old sheaf --version");
    assertThat(old.status()).isOne();
    assertThat(old.err()).contains("Java 17 or later");

    assertThat(shell("SHEAF_JAVA_OPTS=-Xmx64m sheaf compare").err())
        .contains("needs a larger heap");
  }

  @Test
  void compareRunsThroughSparkSubmit() throws Exception {
    Files.writeString(
        folder.resolve("events.json"),
        IntStream.range(0, 500)
            .mapToObj("{\"id\":%d,\"at\":{\"x\":%<d.5},\"tags\":[\"t%<d\",null]}\n"::formatted)
            .collect(joining()));

    Run run =
        shell(
            "sheaf compare events.json --size 1 --runs 1 --tasks 2 --master 'local[2]'"
                + " --conf spark.ui.enabled=false");

    assertThat(run.success())
        .containsSubsequence(
            "(JSON): 500 records",
            "x: double",
            "copies of the data",
            "on local[2], 2 tasks",
            "Kryo",
            "zstd",
            "Every serializer and codec returned the same data",
            "--jars '" + home.resolve("sheaf-spark.jar") + "'");
  }

  @Test
  void aFailedSubmissionNamesItsCause() throws Exception {
    Run run = shell("sheaf compare --size 1 --master nowhere");

    assertThat(run.status()).isOne();
    assertThat(run.err()).hasLineCount(1).contains("Master must", "its log is in");
  }
}
