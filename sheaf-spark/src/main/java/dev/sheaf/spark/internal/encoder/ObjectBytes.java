package dev.sheaf.spark.internal.encoder;

import dev.sheaf.internal.Engine;
import dev.sheaf.internal.trust.Loaders;
import dev.sheaf.spark.internal.Settings;
import java.io.Serializable;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.KryoSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Turns one object at a time into the bytes of a binary column, and back. Spark groups and joins by
 * those bytes, so they should not show what {@code equals} ignores: which equal parts are shared,
 * and the order within a hash table. Spark's generated code calls the public methods.
 */
public final class ObjectBytes implements Serializable {
  private static final long serialVersionUID = 1;

  private final Class<?> type;
  private transient @Nullable Engines engines;

  /** The first writes hash tables in order. The second reads what either writes. */
  private record Engines(Engine ordering, Engine usual, Loaders loaders) {}

  ObjectBytes(Class<?> type) {
    this.type = type;
  }

  public byte @Nullable [] encode(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    Engines known = engines();
    byte[] tree = known.ordering.serializeTree(value);
    return tree != null ? tree : known.usual.serialize(value);
  }

  public @Nullable Object decode(byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    Engines known = engines();
    return type.cast(known.usual.deserialize(bytes, 0, bytes.length, known.loaders));
  }

  /** Sheaf follows Kryo's rules and settings here, as it stands in for {@code Encoders.kryo}. */
  private Engines engines() {
    Engines known = engines;
    if (known == null) {
      SparkEnv env = SparkEnv.get();
      SparkConf conf = env == null ? new SparkConf() : env.conf();
      ClassLoader loader = type.getClassLoader();
      Settings.Setup setup = new Settings(conf, new KryoSerializer(conf)).setup(loader);
      known =
          new Engines(
              setup.orderingTables(),
              setup.engine(),
              Loaders.withDefault(null, loader, setup.trust()));
      engines = known;
    }
    return known;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ObjectBytes that && type == that.type;
  }

  @Override
  public int hashCode() {
    return type.getName().hashCode();
  }

  @Override
  public String toString() {
    return "Sheaf(" + type.getName() + ")";
  }
}
