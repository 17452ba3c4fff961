package dev.sheaf.spark;

import java.io.Serializable;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Sheaf as Spark's serializer: {@code spark.serializer=dev.sheaf.spark.SheafSerializer}. It takes
 * any class and needs no other setting.
 */
public final class SheafSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1;

  private final Settings settings;
  private transient Settings.@Nullable Setup setup;

  /** Called by Spark. */
  public SheafSerializer(SparkConf conf) {
    settings = new Settings(conf);
  }

  @Override
  public SerializerInstance newInstance() {
    Option<ClassLoader> option = defaultClassLoader();
    ClassLoader loader = option.isDefined() ? option.get() : null;
    Settings.Setup known = setup;
    if (known == null) {
      known = settings.setup(loader);
      setup = settings.namesClasses() ? null : known;
    }
    return new SheafSerializerInstance(known, loader);
  }

  /** What stands between two flushes decodes alone, so Spark may reorder it. */
  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return true;
  }
}
