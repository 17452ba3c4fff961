package dev.sheaf.spark.internal;

import dev.sheaf.CustomCodec;
import dev.sheaf.internal.Engine;
import dev.sheaf.internal.codec.Codecs;
import dev.sheaf.internal.codec.CustomCodecs;
import dev.sheaf.internal.graph.ClassFinder;
import dev.sheaf.internal.object.Convention;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.trust.Loaders;
import dev.sheaf.internal.trust.Trust;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The few values of a {@link SparkConf} that Sheaf uses. They travel with every shuffle stage. */
public final class Settings implements Serializable {
  private static final long serialVersionUID = 1;

  /** Where the driver notes what is on, for the web UI, the event log and programs. */
  public static final String STATUS = "spark.sheaf.status";

  private static final String DESCRIPTIONS = "spark.sheaf.descriptions";
  private static final String CODECS = "spark.sheaf.codecs";
  private static final String STRICT = "spark.sheaf.registrationRequired";
  private static final String REGISTERED = "spark.sheaf.classesToRegister";
  private static final String KRYO_REGISTERED = "spark.kryo.classesToRegister";
  private static final String CONVENTION = "convention"; // Not a setting of Spark's.
  public static final String WRITE_AHEAD_LOG = "spark.streaming.receiver.writeAheadLog.enable";

  /**
   * Every task has its own copy of the serializer, but they share warm streams. An engine with
   * codecs is kept with the first one's class, so that each session's loader has its own.
   */
  private static final ClassCache<Map<Map<String, String>, Setup>> SETUPS =
      new ClassCache<>(type -> new ConcurrentHashMap<>());

  private final TreeMap<String, String> values = new TreeMap<>();

  /**
   * The engines that the settings give in one JVM.
   *
   * @param orderingTables like the engine, but with {@link OrderedTables}
   */
  public record Setup(Engine engine, Engine orderingTables, Trust trust) {}

  /** For Sheaf by its own rules, as in object files. */
  public Settings(SparkConf conf) {
    this(conf, null);
  }

  /** For Sheaf in place of another serializer, whose rules it follows. */
  public Settings(SparkConf conf, @Nullable Serializer replaced) {
    Convention convention =
        replaced == null
            ? Convention.SHEAF
            : replaced instanceof KryoSerializer ? Convention.KRYO : Convention.JAVA;
    // A write-ahead log is read by the next version of the application, whose classes may differ.
    String descriptions =
        conf.get(DESCRIPTIONS, conf.getBoolean(WRITE_AHEAD_LOG, false) ? "full" : "brief");
    if (!descriptions.equals("full") && !descriptions.equals("brief")) {
      throw new IllegalArgumentException(
          DESCRIPTIONS + " must be full or brief, not \"" + descriptions + "\"");
    }
    boolean needsKryo =
        convention == Convention.KRYO
            || !conf.get(KryoRegistrators.KEY, "").isBlank()
            || conf.contains(KryoRegistrators.CLASSES);
    boolean strict = conf.getBoolean(STRICT, false);
    for (Tuple2<String, String> entry : conf.getAll()) {
      String key = entry._1();
      if ((key.startsWith("spark.sheaf.") && !key.equals(STATUS))
          || ((needsKryo || strict) && key.startsWith("spark.kryo"))) {
        values.put(key, entry._2());
      }
    }
    values.put(DESCRIPTIONS, descriptions);
    values.put(STRICT, String.valueOf(strict));
    values.put(CONVENTION, convention.name());
    list(REGISTERED).forEach(Trust::checkPattern);
    list(KryoRegistrators.CLASSES).forEach(Trust::checkPattern);
  }

  /** Whether the setup depends on the loaders in use. */
  public boolean namesClasses() {
    return !list(CODECS).isEmpty();
  }

  public Setup setup(@Nullable ClassLoader defaultLoader) {
    ClassFinder finder = Loaders.withDefault(null, defaultLoader, Trust.EVERYTHING);
    List<Class<?>> codecs =
        list(CODECS).stream().<Class<?>>map(name -> findCodec(name, finder)).toList();
    return SETUPS
        .get(codecs.isEmpty() ? Settings.class : codecs.get(0))
        .computeIfAbsent(values, key -> newSetup(codecs));
  }

  private Setup newSetup(List<Class<?>> codecClasses) {
    List<CustomCodec<?, ?>> codecs = new ArrayList<>();
    codecClasses.forEach(type -> codecs.add(newCodec(type)));
    Convention convention = Convention.valueOf(Objects.requireNonNull(values.get(CONVENTION)));
    KryoRegistrators registrators = new KryoRegistrators(values, convention);
    boolean strict = Boolean.parseBoolean(values.get(STRICT));
    Trust trust = Trust.EVERYTHING;
    if (strict) {
      List<String> listed = new ArrayList<>(List.of("org.apache.spark.**", "org.roaringbitmap.**"));
      listed.addAll(list(REGISTERED));
      listed.addAll(list(KRYO_REGISTERED));
      listed.addAll(list(KryoRegistrators.CLASSES));
      if (!list(KryoRegistrators.KEY).isEmpty()) {
        listed.addAll(registrators.registeredNames());
      }
      trust = new Trust(listed, codecs, true);
    }
    Codecs.Source first = new CustomCodecs(codecs).or(registrators::findFirst);
    Codecs.Fallback fallback = Codecs.Fallback.NONE;
    // The replaced serializer would get around both custom codecs and strict registration.
    if (convention != Convention.SHEAF && codecs.isEmpty() && !strict) {
      RefusedRecords refused = new RefusedRecords(values, convention, registrators);
      first = refused.or(first);
      fallback = refused;
    }
    Codecs catalog =
        new Codecs(first, registrators::find, trust::isRegistered, convention, fallback);
    boolean brief = "brief".equals(values.get(DESCRIPTIONS));
    Engine engine = new Engine(catalog, brief);
    Codecs.Source ordering = first.or(OrderedTables::find);
    Codecs orderingCatalog =
        new Codecs(ordering, registrators::find, trust::isRegistered, convention, fallback);
    return new Setup(engine, new Engine(orderingCatalog, brief), trust);
  }

  private List<String> list(String key) {
    return split(values.getOrDefault(key, ""));
  }

  /** The items of a setting that has commas between them. */
  public static List<String> split(String value) {
    return value.isEmpty()
        ? List.of()
        : Stream.of(value.split(",")).map(String::strip).filter(item -> !item.isEmpty()).toList();
  }

  private static Class<?> findCodec(String name, ClassFinder finder) {
    try {
      return finder.find(name);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          CODECS + " names " + name + ", which no class loader has", e);
    }
  }

  private static CustomCodec<?, ?> newCodec(Class<?> type) {
    try {
      return CustomCodecs.check(type.asSubclass(CustomCodec.class).getConstructor().newInstance());
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new IllegalArgumentException(
          CODECS
              + " names "
              + type.getName()
              + ", which is not a CustomCodec with a working public no-argument constructor",
          e);
    }
  }
}
