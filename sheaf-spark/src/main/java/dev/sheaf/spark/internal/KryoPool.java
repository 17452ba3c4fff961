package dev.sheaf.spark.internal;

import com.esotericsoftware.kryo.Kryo;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.jspecify.annotations.Nullable;

/** A pool of Kryo instances, configured as Spark's are. Each is slow to build, so it is lazy. */
final class KryoPool {
  private record Entry(Kryo kryo, @Nullable ClassLoader loader) {}

  private final SparkConf conf = new SparkConf(false);
  private final Consumer<Kryo> adjust;

  /** Soft references, since a Kryo keeps alive the classes that it has written. */
  private final Queue<SoftReference<Entry>> idle = new ConcurrentLinkedQueue<>();

  KryoPool(Map<String, String> settings, Consumer<Kryo> adjust) {
    settings.forEach(conf::set);
    conf.set("spark.kryo.registrationRequired", "false");
    this.adjust = adjust;
  }

  <T extends @Nullable Object> T with(Function<Kryo, T> work) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    Entry entry = null;
    for (SoftReference<Entry> next; entry == null && (next = idle.poll()) != null; ) {
      entry = next.get();
      entry = entry != null && entry.loader == loader ? entry : null;
    }
    entry = entry != null ? entry : new Entry(newKryo(), loader);
    T result = work.apply(entry.kryo);
    idle.add(new SoftReference<>(entry)); // Not after a failure, which may leave it mid-graph.
    return result;
  }

  private Kryo newKryo() {
    Kryo kryo = new KryoSerializer(conf).newKryo();
    kryo.setAutoReset(true); // Whatever a registrator says, each value must decode alone.
    adjust.accept(kryo);
    return kryo;
  }
}
