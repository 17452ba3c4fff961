package dev.sheaf.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sheaf.sql.Expression;
import dev.sheaf.sql.internal.ObjectExpression;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
  void noTwoTopLevelClassesShareAName() {
    assertThat(CLASSES.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
        .filteredOn(name -> !name.endsWith("-info"))
        .doesNotHaveDuplicates();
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

  /**
   * A module's public package holds both its entry points and the exceptions and interfaces that
   * its internal packages need. The second kind lead to nothing internal, and lie below them all.
   */
  @ParameterizedTest
  @ValueSource(strings = {"core", "store", "sql", "spark", "tune", "cli", "bench"})
  void packagesHaveNoCycles(String module) {
    slices()
        .matching("dev.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            DescribedPredicate.alwaysTrue(),
            DescribedPredicate.describe("stand alone", ArchitectureTest::standsAlone))
        .ignoreDependency(Expression.class, ObjectExpression.class) // An interface's own factories.
        .check(CLASSES.that(in(List.of(module))));
  }

  /** Whether a public type leads to no other package of its module. */
  private static boolean standsAlone(JavaClass type) {
    return !type.getPackageName().contains(".internal")
        && type.getPackageName().matches("dev\\.sheaf(\\.[a-z]+)?")
        && type.getTransitiveDependenciesFromSelf().stream()
            .map(Dependency::getTargetClass)
            .filter(target -> module(target).equals(module(type)))
            .allMatch(
                target ->
                    target.getBaseComponentType().getPackageName().equals(type.getPackageName()));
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
