package dev.sheaf.spark.internal.plugin;

import dev.sheaf.spark.SheafCodec;
import dev.sheaf.spark.SheafSerializer;
import dev.sheaf.spark.internal.Settings;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.jspecify.annotations.Nullable;

/** What the plug-in turns on, as the driver's settings have it at start-up. */
public record Adoption(Part serializer, Part codec) {
  private static final String SERIALIZER = "spark.serializer";
  public static final String CODEC = "spark.io.compression.codec";
  public static final String FAST_MERGE = "spark.shuffle.unsafe.fastMergeEnabled";

  /**
   * The fate of the serializer or of the codec.
   *
   * @param install whether the plug-in must put Sheaf's in place
   * @param obstacle the setting that keeps it off, if any
   */
  public record Part(boolean install, @Nullable String obstacle) {
    static final Part INSTALL = new Part(true, null);
    static final Part ALREADY_ON = new Part(false, null);

    static Part off(SparkConf conf, String key) {
      return new Part(false, key + "=" + conf.get(key));
    }

    public boolean isOn() {
      return obstacle == null;
    }

    @Override
    public String toString() {
      return isOn() ? "on" : "off (" + obstacle + ")";
    }
  }

  public static Adoption of(SparkConf conf) {
    return new Adoption(serializer(conf), codec(conf));
  }

  private static Part serializer(SparkConf conf) {
    String name = conf.get(SERIALIZER, JavaSerializer.class.getName());
    if (name.equals(SheafSerializer.class.getName())) {
      return Part.ALREADY_ON;
    }
    // Any other serializer may hold the only correct encoding of some class.
    if (!name.equals(JavaSerializer.class.getName())
        && !name.equals(KryoSerializer.class.getName())) {
      return Part.off(conf, SERIALIZER);
    }
    // The log holds the very bytes of cached blocks, and the next run reads them.
    return conf.getBoolean(Settings.WRITE_AHEAD_LOG, false)
        ? Part.off(conf, Settings.WRITE_AHEAD_LOG)
        : Part.INSTALL;
  }

  private static Part codec(SparkConf conf) {
    if (conf.contains(CODEC)) {
      return conf.get(CODEC).equals(SheafCodec.class.getName())
          ? Part.ALREADY_ON
          : Part.off(conf, CODEC);
    }
    // A slow merge would read Sheaf's spills with the codec that the settings name.
    return conf.getBoolean(FAST_MERGE, true) ? Part.INSTALL : Part.off(conf, FAST_MERGE);
  }

  @Override
  public String toString() {
    return "serializer " + serializer + ", codec " + codec;
  }
}
