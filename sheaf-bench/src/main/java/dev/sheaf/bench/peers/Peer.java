package dev.sheaf.bench.peers;

import static java.util.stream.Collectors.joining;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.spark.SheafCodec;
import dev.sheaf.spark.SheafSerializer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.util.Utils;

/** A serializer and its settings, under LZ4 unless they name another codec. */
public enum Peer {
  JAVA,
  KRYO,
  KRYO_REGISTERED,
  /** Spark's default Kryo under zstd. */
  ZSTD,
  FORY,
  /** Sheaf's serializer alone. */
  SHEAF,
  /** Sheaf's serializer and codec. */
  SHEAF_BOTH;

  /** The Spark settings for this peer, which registers {@code classes} if that helps it. */
  public Contender contender(List<Class<?>> classes) {
    String names = classes.stream().map(Class::getName).collect(joining(","));
    return switch (this) {
      case JAVA -> Contender.JAVA;
      case KRYO -> Contender.KRYO;
      case KRYO_REGISTERED ->
          new Contender(
              "Kryo, registered",
              Contender.KRYO.serializer(),
              Map.of(
                  "spark.kryo.classesToRegister", names,
                  "spark.kryo.registrationRequired", "true",
                  "spark.kryo.referenceTracking", "false"));
      case ZSTD -> Contender.KRYO.withCodec("zstd", "zstd");
      case FORY ->
          new Contender(
              "Fory", ForySerializer.class.getName(), Map.of(ForySerializer.CLASSES, names));
      case SHEAF -> new Contender("Sheaf", SheafSerializer.class.getName());
      case SHEAF_BOTH ->
          SHEAF.contender(classes).withCodec("Sheaf, both", SheafCodec.class.getName());
    };
  }

  /** The same for a whole job, where Sheaf is the plug-in, as users turn it on. */
  public Contender inJob(List<Class<?>> classes) {
    return this == SHEAF ? Contender.SHEAF : contender(classes);
  }

  /** Builds the serializer as an executor does. */
  public Serializer serializer(List<Class<?>> classes) {
    SparkConf conf = contender(classes).conf();
    return Utils.instantiateSerializerOrShuffleManager(conf.get("spark.serializer"), conf, false);
  }

  /** Builds the codec as an executor does. */
  public CompressionCodec codec() {
    return contender(List.of()).codec();
  }

  /** What tables call this peer. */
  public String title() {
    return contender(List.of()).name();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
