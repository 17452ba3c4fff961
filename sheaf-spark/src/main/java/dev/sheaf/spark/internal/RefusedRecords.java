package dev.sheaf.spark.internal;

import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import dev.sheaf.SheafException;
import dev.sheaf.internal.codec.Codecs;
import dev.sheaf.internal.codec.SurrogateCodec;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.object.Convention;
import dev.sheaf.internal.object.LibraryHooks;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.JdkClasses;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import scala.reflect.ClassTag$;

/**
 * Writes a record that Sheaf refuses with the serializer that the plug-in replaced, so that no job
 * fails on a value that it could send before.
 */
final class RefusedRecords implements Codecs.Fallback, Codecs.Source {
  /** A whole record, in the other serializer's bytes. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Written(byte[] bytes) {}

  private final Convention convention;
  private final KryoPool kryos;
  private final ClassCache<Boolean> needsJavaHooks;
  private final AtomicBoolean warned = new AtomicBoolean();
  private final Codec codec =
      new SurrogateCodec(
          Plan.Form.CUSTOM,
          Written.class,
          written -> ((Written) Objects.requireNonNull(written)).bytes,
          bytes -> read((byte[]) Objects.requireNonNull(bytes)));

  RefusedRecords(Map<String, String> settings, Convention convention, KryoRegistrators leftToKryo) {
    this.convention = convention;
    kryos = new KryoPool(settings, kryo -> kryo.setReferenceResolver(new Guard()));
    needsJavaHooks =
        new ClassCache<>(
            type ->
                LibraryHooks.hasApplicationWriteHook(type)
                    && !KryoSerializable.class.isAssignableFrom(type)
                    && leftToKryo.find(type) == null);
  }

  @Override
  public @Nullable Codec find(Class<?> type) {
    return type == Written.class ? codec : null;
  }

  @Override
  public @Nullable Object substitute(Object record, SheafException refusal) {
    if (record instanceof Written) {
      return null;
    }
    byte[] bytes;
    try {
      bytes = write(record);
    } catch (Exception | StackOverflowError | LinkageError e) { // Scala throws checked ones too.
      refusal.addSuppressed(e);
      return null;
    }
    if (!warned.getAndSet(true)) {
      LoggerFactory.getLogger(RefusedRecords.class)
          .warn(
              "Sheaf leaves a record to the serializer that it replaced, which is slower. {}",
              refusal.getMessage());
    }
    return new Written(bytes);
  }

  private byte[] write(Object record) {
    if (convention == Convention.KRYO) {
      Output output = new Output(64, -1);
      return kryos.with(
          kryo -> {
            kryo.writeClassAndObject(output, record);
            return output.toBytes();
          });
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SerializationStream out = java().serializeStream(bytes)) {
      out.writeObject(record, ClassTag$.MODULE$.Any());
    }
    return bytes.toByteArray();
  }

  private Object read(byte[] bytes) {
    return convention == Convention.KRYO
        ? kryos.with(kryo -> kryo.readClassAndObject(new Input(bytes)))
        : java().deserialize(ByteBuffer.wrap(bytes), ClassTag$.MODULE$.Any());
  }

  private static SerializerInstance java() {
    return new JavaSerializer(new SparkConf(false)).newInstance();
  }

  /** Checks each object that Kryo writes, and fails where Kryo's copy would be wrong. */
  private final class Guard extends MapReferenceResolver {
    @Override
    public int addWrittenObject(Object object) {
      if (JdkClasses.holdsResource(object)) {
        throw new IllegalStateException("Kryo's copy of " + object.getClass() + " would not work");
      }
      if (needsJavaHooks.get(object.getClass()) && !LibraryHooks.barsJava(object)) {
        throw new IllegalStateException("Kryo would skip the hooks of " + object.getClass());
      }
      return super.addWrittenObject(object);
    }
  }
}
