package dev.sheaf.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.jobs.Contender;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

/** A cluster's defaults may already choose a serializer, a codec or Sheaf itself. */
class SuiteDriverTest {
  private final SparkConf defaults =
      new SparkConf(false)
          .set("spark.plugins", "dev.sheaf.spark.SheafPlugin, app.Metrics")
          .set("spark.serializer", "app.Serializer")
          .set("spark.io.compression.codec", "snappy");

  @Test
  void aPeerRunsWithoutSheafAndUnderLz4() {
    SparkConf conf = SuiteDriver.configure(defaults, Contender.KRYO);

    assertThat(conf.get("spark.plugins")).isEqualTo("app.Metrics");
    assertThat(conf.get("spark.serializer")).endsWith("KryoSerializer");
    assertThat(conf.contains("spark.io.compression.codec")).isFalse();
  }

  @Test
  void sheafRunsByThePluginAlone() {
    SparkConf conf = SuiteDriver.configure(defaults, Contender.SHEAF);

    assertThat(conf.get("spark.plugins")).isEqualTo("app.Metrics,dev.sheaf.spark.SheafPlugin");
    assertThat(conf.contains("spark.serializer")).isFalse();
    assertThat(conf.contains("spark.io.compression.codec")).isFalse();
  }
}
