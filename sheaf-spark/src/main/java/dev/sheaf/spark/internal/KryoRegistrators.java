package dev.sheaf.spark.internal;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.sheaf.SheafException;
import dev.sheaf.internal.codec.Codecs;
import dev.sheaf.internal.codec.SurrogateCodec;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.object.ClassCache;
import dev.sheaf.internal.plan.Plan;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Honours the serializers that {@code spark.kryo.registrator} installs or that a class's {@link
 * DefaultSerializer} names, since one may hold the only correct encoding of its class. Such a value
 * is stored as the bytes that Kryo makes of it.
 */
final class KryoRegistrators implements Codecs.Source {
  static final String KEY = "spark.kryo.registrator";
  private static final int MAX_ID = 1 << 20;

  private final boolean hasRegistrators;
  private final SparkConf withRegistrators = new SparkConf(false);
  private final SparkConf without = new SparkConf(false);
  private final ClassCache<Optional<Codec>> codecs = new ClassCache<>(this::choose);

  /** A Kryo takes milliseconds to build, and holds on to the classes that it has met. */
  private final Queue<SoftReference<Worker>> idle = new ConcurrentLinkedQueue<>();

  KryoRegistrators(Map<String, String> settings) {
    hasRegistrators = !settings.getOrDefault(KEY, "").isBlank();
    settings.forEach(withRegistrators::set);
    withRegistrators.set("spark.kryo.registrationRequired", "false");
  }

  @Override
  public @Nullable Codec find(Class<?> type) {
    return codecs.get(type).orElse(null);
  }

  /** The names of the classes that Spark and the registrators register. */
  List<String> registeredNames() {
    return withWorker(
        worker -> {
          List<String> names = new ArrayList<>();
          // Kryo cannot list its registrations, so this covers the numbers that are given in
          // practice.
          for (int id = 0; id < MAX_ID; id++) {
            Registration registration = worker.kryo.getRegistration(id);
            if (registration != null) {
              names.add(registration.getType().getName());
            }
          }
          return names;
        });
  }

  private Optional<Codec> choose(Class<?> type) {
    if (!namesItsSerializer(type)
        && !(hasRegistrators && withWorker(worker -> worker.isCustomised(type)))) {
      return Optional.empty();
    }
    return Optional.of(
        new SurrogateCodec(
            Plan.Form.KRYO_REGISTERED,
            type,
            value -> withWorker(worker -> worker.write(value)),
            bytes -> withWorker(worker -> worker.read(bytes, type))));
  }

  private static boolean namesItsSerializer(Class<?> type) {
    DefaultSerializer annotation = type.getAnnotation(DefaultSerializer.class);
    return annotation != null
        && !FieldSerializer.class.isAssignableFrom(annotation.value())
        && annotation.value() != JavaSerializer.class;
  }

  private <T> T withWorker(Function<Worker, T> work) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    Worker worker = null;
    for (SoftReference<Worker> next; worker == null && (next = idle.poll()) != null; ) {
      worker = next.get();
      worker = worker != null && worker.loader == loader ? worker : null;
    }
    worker = worker != null ? worker : new Worker(loader);
    T result = work.apply(worker);
    idle.add(new SoftReference<>(worker)); // Not after a failure, which may leave it mid-graph.
    return result;
  }

  private final class Worker {
    final @Nullable ClassLoader loader;
    private final Kryo kryo = new KryoSerializer(withRegistrators).newKryo();
    private @Nullable Kryo stock;

    Worker(@Nullable ClassLoader loader) {
      this.loader = loader;
      kryo.setAutoReset(true); // Whatever a registrator says, each value must decode alone.
    }

    /** Whether the registrators change how the class is written, beyond giving it a number. */
    boolean isCustomised(Class<?> type) {
      stock = stock != null ? stock : new KryoSerializer(without).newKryo();
      Class<?> chosen = serializerOf(kryo, type);
      return chosen != null
          && chosen != FieldSerializer.class
          && chosen != serializerOf(stock, type);
    }

    private static @Nullable Class<?> serializerOf(Kryo kryo, Class<?> type) {
      try {
        Registration registration = kryo.getClassResolver().getRegistration(type);
        return (registration != null
                ? registration.getSerializer()
                : kryo.getDefaultSerializer(type))
            .getClass();
      } catch (RuntimeException | LinkageError e) {
        return null; // Kryo cannot write the class at all.
      }
    }

    byte[] write(@Nullable Object value) {
      Output output = new Output(64, -1);
      try {
        kryo.writeObject(output, value);
      } catch (RuntimeException e) {
        throw new SheafException("A serializer from " + KEY + " failed: " + e, e);
      }
      return output.toBytes();
    }

    Object read(@Nullable Object bytes, Class<?> type) {
      return kryo.readObject(new Input((byte[]) bytes), type);
    }
  }
}
