package dev.sheaf.spark;

import dev.sheaf.spark.internal.JavaVersion;
import dev.sheaf.spark.internal.Settings;
import dev.sheaf.spark.internal.WarmUp;
import dev.sheaf.spark.internal.plugin.Checkpoints;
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
  private final boolean refusesEmptyBlocks;
  private final boolean pushRequested;
  private transient Settings.@Nullable Setup setup;

  /**
   * The serializer that {@link SheafPlugin} replaced. The copies sent with tasks do not need it.
   */
  private final transient @Nullable Serializer replaced;

  /** Called by Spark. */
  public SheafSerializer(SparkConf conf) {
    this(conf, null);
  }

  /** Replaces a serializer, which is still used for reliable checkpoints. */
  SheafSerializer(SparkConf conf, @Nullable Serializer replaced) {
    JavaVersion.require();
    settings = new Settings(conf, replaced);
    WarmUp.start();
    refusesEmptyBlocks = TruncationCheckingInput.fetchedBlockIsNeverEmpty(conf);
    this.replaced = replaced;
    pushRequested = conf.getBoolean("spark.shuffle.push.enabled", false);
    if (replaced != null) {
      defaultClassLoader_$eq(replaced.defaultClassLoader());
    }
  }

  @Override
  public Serializer setDefaultClassLoader(ClassLoader loader) {
    if (replaced != null) {
      replaced.setDefaultClassLoader(loader);
    }
    return super.setDefaultClassLoader(loader);
  }

  @Override
  public SerializerInstance newInstance() {
    if (replaced != null) {
      Class<?> caller = Checkpoints.STACK.getCallerClass();
      if (Checkpoints.areStoredBy(caller)) {
        return replaced.newInstance();
      }
      Checkpoints.refuseStoredRangePartitioner(caller);
    }
    Option<ClassLoader> option = defaultClassLoader();
    ClassLoader loader = option.isDefined() ? option.get() : null;
    Settings.Setup known = setup;
    if (known == null) {
      known = settings.setup(loader);
      setup = settings.namesClasses() ? null : known;
    }
    return SheafSerializerInstance.create(known, loader, refusesEmptyBlocks);
  }

  /**
   * True in principle, because the bytes between two flushes decode alone. But the answer also
   * turns push-based shuffle on or off, and parts of Spark ask the replaced serializer before any
   * plug-in runs. So where push is requested, this repeats that serializer's answer.
   */
  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return replaced == null || !pushRequested || replaced.supportsRelocationOfSerializedObjects();
  }
}
