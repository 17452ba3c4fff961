package dev.sheaf.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds all modules to their arrows. It lives here because this module sees every other. */
class ArchitectureTest {
  /** What each module may use. Every other package under {@code dev.sheaf} belongs to core. */
  private static final Map<String, List<String>> MAY_USE =
      Map.of(
          "core", List.of(),
          "store", List.of("core"),
          "sql", List.of("core", "store"),
          "spark", List.of("core", "store", "sql"),
          "tune", List.of("core", "store"),
          "cli", List.of("core", "store", "sql", "spark", "tune"),
          "bench", List.of("core", "store", "sql", "spark", "tune", "cli"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.sheaf");

  @Test
  void everyBuiltModuleIsChecked() {
    assertThat(CLASSES.stream().map(ArchitectureTest::module).distinct())
        .contains("core", "store", "sql", "spark", "tune", "cli", "bench");
  }

  @Test
  void arrowsPointOneWay() {
    MAY_USE.forEach(
        (module, allowed) ->
            noClasses()
                .that(in(List.of(module)))
                .should()
                .dependOnClassesThat(
                    in(
                        MAY_USE.keySet().stream()
                            .filter(m -> !m.equals(module) && !allowed.contains(m))
                            .toList()))
                .allowEmptyShould(true)
                .check(CLASSES));
  }

  @Test
  void peersStayInTheBenchmarks() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.sheaf.bench..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.fory..", "org.openjdk.jmh..")
        .check(CLASSES);
  }

  @Test
  void theLibraryRunsWithoutSpark() {
    noClasses()
        .that(in(List.of("core", "store", "sql", "tune")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark..", "scala..")
        .check(CLASSES);
  }

  @Test
  void commandPackagesHaveNoCycles() {
    slices().matching("dev.sheaf.cli.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  private static DescribedPredicate<JavaClass> in(List<String> modules) {
    return DescribedPredicate.describe("are in " + modules, type -> modules.contains(module(type)));
  }

  private static String module(JavaClass type) {
    String name = type.getBaseComponentType().getName();
    if (!name.startsWith("dev.sheaf.")) {
      return "outside";
    }
    String segment = name.split("\\.", -1)[2];
    return MAY_USE.containsKey(segment) ? segment : "core";
  }
}
