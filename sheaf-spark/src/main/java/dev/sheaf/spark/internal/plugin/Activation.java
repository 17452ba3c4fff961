package dev.sheaf.spark.internal.plugin;

import dev.sheaf.spark.internal.ClassNames;
import dev.sheaf.spark.internal.Settings;
import dev.sheaf.spark.internal.shuffle.SheafShuffleManager;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec$;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.shuffle.sort.io.LocalDiskShuffleDataIO;
import org.jspecify.annotations.Nullable;

/** What the plug-in turns on, as the driver's settings have it at start-up. */
public record Activation(Part serializer, Part codec, Part shuffle, Part cache) {
  private static final String SERIALIZER = "spark.serializer";
  public static final String CODEC = "spark.io.compression.codec";
  public static final String FAST_MERGE = "spark.shuffle.unsafe.fastMergeEnabled";
  public static final String MANAGER = "spark.shuffle.manager";
  private static final String SHUFFLE = "spark.sheaf.shuffle.enabled";
  private static final String SHUFFLE_IO = "spark.shuffle.sort.io.plugin.class";

  /**
   * Whether one part of Sheaf is turned on.
   *
   * @param install whether the plug-in must put Sheaf's in place
   * @param obstacle what keeps it off, if any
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

  public static Activation of(SparkConf conf) {
    Part codec = codec(conf);
    Part shuffle = shuffle(conf);
    Part serializer = serializer(conf);
    // Spark's writers flush the serializer after every pair. That takes more bytes than Kryo,
    // unless Sheaf's codec gathers the pairs into columns.
    boolean gathered =
        shuffle.isOn()
            || (hasSortManager(conf)
                && codec.isOn()
                && conf.getBoolean("spark.shuffle.compress", true));
    return new Activation(
        serializer.install() && !gathered ? shuffle : serializer,
        codec,
        shuffle,
        CacheSetting.activation(conf));
  }

  /** Returns a copy with the shuffle off, because a later plug-in chose another shuffle manager. */
  public Activation withOtherManager(SparkConf conf) {
    return new Activation(serializer, codec, Part.off(conf, MANAGER), cache);
  }

  /** Returns a copy that decides on the cache again, now that all plug-ins have run. */
  public Activation withCacheOf(SparkConf conf) {
    return new Activation(serializer, codec, shuffle, CacheSetting.activation(conf));
  }

  static boolean hasSortManager(SparkConf conf) {
    String name = conf.get(MANAGER, "sort");
    return name.equalsIgnoreCase("sort")
        || name.equalsIgnoreCase("tungsten-sort")
        || name.equals(SortShuffleManager.class.getName())
        || name.equals(SheafShuffleManager.class.getName());
  }

  private static Part shuffle(SparkConf conf) {
    if (!hasSortManager(conf)) {
      return Part.off(conf, MANAGER);
    }
    if (!conf.getBoolean(SHUFFLE, true)) {
      return Part.off(conf, SHUFFLE);
    }
    String localDisk = LocalDiskShuffleDataIO.class.getName();
    if (!conf.get(SHUFFLE_IO, localDisk).equals(localDisk)) {
      return Part.off(conf, SHUFFLE_IO);
    }
    if (!SheafShuffleManager.supportsThisSpark()) {
      return new Part(false, "this Spark's internals differ from Apache Spark's");
    }
    // The writer concatenates a partition's compressed spills.
    CompressionCodec$ codecs = CompressionCodec$.MODULE$;
    return codecs.supportsConcatenationOfSerializedStreams(codecs.createCodec(conf))
        ? Part.INSTALL
        : Part.off(conf, CODEC);
  }

  private static Part serializer(SparkConf conf) {
    String name = conf.get(SERIALIZER, JavaSerializer.class.getName());
    if (name.equals(ClassNames.SERIALIZER)) {
      return Part.ALREADY_ON;
    }
    // Any other serializer may hold the only correct encoding of some class.
    if (!name.equals(JavaSerializer.class.getName())
        && !name.equals(KryoSerializer.class.getName())) {
      return Part.off(conf, SERIALIZER);
    }
    // The write-ahead log stores serialized blocks, which the next run must be able to read.
    return conf.getBoolean(Settings.WRITE_AHEAD_LOG, false)
        ? Part.off(conf, Settings.WRITE_AHEAD_LOG)
        : Part.INSTALL;
  }

  private static Part codec(SparkConf conf) {
    if (conf.contains(CODEC)) {
      return conf.get(CODEC).equals(ClassNames.CODEC) ? Part.ALREADY_ON : Part.off(conf, CODEC);
    }
    // A slow merge would read Sheaf's spills with the codec that the settings name.
    return conf.getBoolean(FAST_MERGE, true) ? Part.INSTALL : Part.off(conf, FAST_MERGE);
  }

  @Override
  public String toString() {
    return "serializer "
        + serializer
        + ", codec "
        + codec
        + ", shuffle "
        + shuffle
        + ", cache "
        + cache;
  }
}
