package dev.sheaf.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The jars that a release publishes. */
class JarsIT {
  private static Path jar(String library, String suffix) {
    String name = "sheaf-" + library;
    String version = library.equals("spark") ? "" : "-" + System.getProperty("sheaf.version");
    return Path.of("..", name, "target", name + version + suffix);
  }

  private static List<String> entries(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "core, dev/sheaf/Sheaf",
    "store, dev/sheaf/store/ObjectFile",
    "sql, dev/sheaf/sql/Expression",
    "spark, dev/sheaf/spark/SheafPlugin",
    "tune, dev/sheaf/tune/Tune"
  })
  void aLibraryHasItsLicenceSourcesAndJavadoc(String library, String type) throws IOException {
    assertThat(entries(jar(library, ".jar"))).contains(type + ".class", "META-INF/LICENSE");
    assertThat(entries(jar(library, "-sources.jar"))).contains(type + ".java");
    assertThat(entries(jar(library, "-javadoc.jar")))
        .contains(type + ".html")
        .noneMatch(name -> name.contains("/internal/"));
  }

  @Test
  void aProgramRunsOnTheModulePathWithNoFlags(@TempDir Path folder) throws Exception {
    String needed =
        "(sheaf-(core|store|sql|tune)|asm|antlr4-runtime|lz4-java|zstd-jni|compress-lzf|snappy-java"
            + "|jackson-(core|databind|annotations)|compiler|HdrHistogram)-\\d.*";
    String modules =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> Path.of(entry).getFileName().toString().matches(needed))
            .collect(joining(File.pathSeparator, "", File.pathSeparator + folder));
    String sources = "src/test/modular/";
    String[] options = {
      "-p",
      modules,
      "-d",
      folder.toString(),
      sources + "module-info.java",
      sources + "app/Main.java"
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options)).isZero();

    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process program =
        new ProcessBuilder(java, "-p", modules, "-m", "app/app.Main", folder + "/orders.sheaf")
            .redirectErrorStream(true)
            .start();

    assertThat(program.inputReader().lines())
        .containsExactly("3", "Order[id=1, customer=Ada, items=[tea]]", "true", "true");
  }

  /** The compiler does not see the descriptors, so it cannot say that one lacks a package. */
  @ParameterizedTest
  @ValueSource(strings = {"store", "sql", "tune"})
  void aModuleMayReachAllThatItUses(String library) {
    List<ModuleDescriptor> others =
        Stream.of("core", "store", "sql")
            .filter(other -> !other.equals(library))
            .flatMap(other -> ModuleFinder.of(jar(other, ".jar")).findAll().stream())
            .map(ModuleReference::descriptor)
            .toList();
    StringWriter uses = new StringWriter();
    java.util.spi.ToolProvider.findFirst("jdeps")
        .orElseThrow()
        .run(
            new PrintWriter(uses),
            new PrintWriter(uses),
            "../sheaf-" + library + "/target/classes");
    List<String> named = List.of(uses.toString().split("\\s+"));

    assertThat(named).contains("dev.sheaf." + library);
    for (ModuleDescriptor other : others) {
      assertThat(other.packages().stream().filter(named::contains))
          .as("packages that the module-info.java of %s must export", other.name())
          .isSubsetOf(
              other.exports().stream()
                  .filter(e -> !e.isQualified() || e.targets().contains("dev.sheaf." + library))
                  .map(ModuleDescriptor.Exports::source)
                  .toList());
    }
  }

  @Test
  void theSparkJarHasTheLicenceOfEachLibraryInsideIt() throws IOException {
    List<String> entries = entries(jar("spark", ".jar"));

    assertThat(entries).contains("META-INF/LICENSE");
    assertThat(
            entries.stream()
                .filter(name -> name.matches("dev/sheaf/shaded/.+\\.class"))
                .map(name -> "META-INF/licenses/" + name.split("/", -1)[3] + ".txt")
                .distinct())
        .isNotEmpty()
        .isSubsetOf(entries);
  }
}
