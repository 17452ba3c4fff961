package dev.sheaf.spark.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.SheafSerializer;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.spark.SparkBuildInfo;
import org.junit.jupiter.api.Test;
import scala.util.Properties;

/** Shows that the other tests run the jar that users get, on the Spark that the module names. */
class ShadedJarIT {
  @Test
  void theIntendedSparkAndScalaAreRunning() {
    assertThat(SparkBuildInfo.spark_version())
        .isEqualTo(System.getProperty("expected.spark.version"));
    assertThat(Properties.versionNumberString())
        .isEqualTo(System.getProperty("expected.scala.version"));
  }

  @Test
  void sheafComesFromTheShadedJarAlone() throws URISyntaxException {
    assertThat(jar()).hasFileName("sheaf-spark.jar");
    assertThat(System.getProperty("java.class.path").split(File.pathSeparator))
        .extracting(entry -> Path.of(entry).getFileName().toString())
        .filteredOn(name -> name.startsWith("sheaf-") || name.startsWith("asm-"))
        .containsExactly("sheaf-spark.jar");
  }

  @Test
  void theJarHoldsNoClassThatCouldClashWithSparks() throws IOException, URISyntaxException {
    try (JarFile jar = new JarFile(jar().toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .isNotEmpty()
          .allMatch(name -> name.startsWith("dev/sheaf/"));
    }
  }

  private static Path jar() throws URISyntaxException {
    return Path.of(
        SheafSerializer.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
