package dev.sheaf.spark.upstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.sheaf.spark.SheafCodec;
import dev.sheaf.spark.SheafSerializer;
import dev.sheaf.spark.support.Order;
import dev.sheaf.spark.support.Wire;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.io.CompressionCodecSuite;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerPropertiesSuite;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scalatest.Reporter;
import org.scalatest.events.Event;
import org.scalatest.events.RunAborted;
import org.scalatest.events.SuiteAborted;
import org.scalatest.events.TestFailed;
import org.scalatest.events.TestSucceeded;
import org.scalatest.tools.Runner;

/**
 * Runs suites from Spark's own tests jar, unchanged, with Sheaf as their serializer. Spark still
 * gives their shuffles of primitives and strings to Kryo.
 */
public class SparkSuitesIT {
  private static final List<Class<?>> serializers = new CopyOnWriteArrayList<>();
  private static final List<String> passed = new CopyOnWriteArrayList<>();
  private static final List<Throwable> failures = new CopyOnWriteArrayList<>();

  // The suites change all three for the whole JVM.
  private final Properties properties = (Properties) System.getProperties().clone();
  private final TimeZone timeZone = TimeZone.getDefault();
  private final Locale locale = Locale.getDefault();

  @BeforeEach
  void configureSpark() {
    serializers.clear();
    passed.clear();
    failures.clear();
    System.setProperty("spark.serializer", SheafSerializer.class.getName());
    System.setProperty("spark.extraListeners", SerializerRecorder.class.getName());
    System.setProperty("spark.driver.host", "127.0.0.1");
    System.setProperty("spark.driver.bindAddress", "127.0.0.1");
    System.setProperty("spark.ui.enabled", "false");
  }

  @AfterEach
  void restoreDefaults() {
    System.setProperties(properties);
    TimeZone.setDefault(timeZone);
    Locale.setDefault(locale);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "org.apache.spark.rdd.PairRDDFunctionsSuite, 49",
    "org.apache.spark.CheckpointSuite, 27"
  })
  void everyTestPassesOnSheaf(String suite, int tests) {
    boolean success = Runner.run(new String[] {"-s", suite, "-C", ResultRecorder.class.getName()});

    assertThat(failures).isEmpty();
    assertThat(passed).hasSize(tests);
    assertThat(success).isTrue();
    assertThat(serializers).as("serializer of each context").containsOnly(SheafSerializer.class);
  }

  @Test
  void sparksRelocationCheckPasses() {
    Serializer serializer = Wire.serializer();

    // The check skips a serializer that makes no such claim.
    assertThat(serializer.supportsRelocationOfSerializedObjects()).isTrue();
    SerializerPropertiesSuite.testSupportsRelocationOfSerializedObjects(
        serializer, random -> Order.of(random.nextInt(1_000)));
  }

  @Test
  void sparksCodecCheckPasses() {
    SheafCodec codec = new SheafCodec(new SparkConf(false));

    assertThatCode(() -> new CompressionCodecSuite().testCodec(codec)).doesNotThrowAnyException();
  }

  /** Each new SparkContext builds one of these, once it has built its serializer. */
  public static final class SerializerRecorder extends SparkListener {
    public SerializerRecorder() {
      serializers.add(SparkEnv.get().serializer().getClass());
    }
  }

  /** Takes the place of ScalaTest's console report. */
  public static final class ResultRecorder implements Reporter {
    @Override
    public void apply(Event event) {
      if (event instanceof TestSucceeded test) {
        passed.add(test.testName());
      } else if (event instanceof TestFailed test) {
        failures.add(new AssertionError(test.testName(), test.throwable().getOrElse(() -> null)));
      } else if (event instanceof SuiteAborted suite) {
        failures.add(new AssertionError(suite.message(), suite.throwable().getOrElse(() -> null)));
      } else if (event instanceof RunAborted run) {
        failures.add(new AssertionError(run.message(), run.throwable().getOrElse(() -> null)));
      }
    }
  }
}
