package dev.sheaf.spark;

import dev.sheaf.internal.Engine;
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
  private transient @Nullable Engine engine;

  /** Called by Spark. */
  public SheafSerializer(SparkConf conf) {
    settings = Settings.from(conf);
  }

  @Override
  public SerializerInstance newInstance() {
    Engine known = engine;
    if (known == null) {
      engine = known = settings.engine();
    }
    Option<ClassLoader> loader = defaultClassLoader();
    return new SheafSerializerInstance(known, loader.isDefined() ? loader.get() : null);
  }

  /** What stands between two flushes decodes alone, so Spark may reorder it. */
  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return true;
  }
}
