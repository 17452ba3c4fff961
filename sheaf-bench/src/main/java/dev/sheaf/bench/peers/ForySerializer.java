package dev.sheaf.bench.peers;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.fory.Fory;
import org.apache.fory.config.ForyBuilder;
import org.apache.fory.config.Language;
import org.apache.fory.logging.LoggerFactory;
import org.apache.fory.memory.MemoryBuffer;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.util.Utils;
import scala.reflect.ClassTag;

/**
 * Fory at its fastest behind Spark's interface: Java mode, generated code, registered classes, no
 * compatible mode, no references, and one {@code Fory} and set of buffers for all of an instance's
 * streams. Numbers stay compressed, as by default: at full width they cost LZ4 more than they save.
 *
 * <p>It serves the stream benchmarks only. It keeps records until their list is full, which a
 * serializer in a real job may not do.
 */
public final class ForySerializer extends Serializer {
  static final String CLASSES = "spark.fory.classesToRegister";

  private final List<Class<?>> classes = new ArrayList<>();

  public ForySerializer(SparkConf conf) {
    for (String name : conf.get(CLASSES).split(",", -1)) {
      classes.add(Utils.classForName(name, true, false));
    }
  }

  /** Fory's deep copy, which keeps shared objects and cycles only with {@code references}. */
  public static UnaryOperator<Object> copier(List<Class<?>> classes, boolean references) {
    return build(Fory.builder().withRefCopy(references), false, classes)::copy;
  }

  /** Fory in compatible mode, which describes each class so that it may change. */
  public static Fory compatible(List<Class<?>> classes) {
    return build(Fory.builder(), true, classes);
  }

  @Override
  public SerializerInstance newInstance() {
    return new Instance(build(Fory.builder(), false, classes));
  }

  private static Fory build(ForyBuilder builder, boolean compatible, List<Class<?>> classes) {
    LoggerFactory.disableLogging();
    Fory fory =
        builder
            .withLanguage(Language.JAVA)
            .withCompatible(compatible)
            .withClassVersionCheck(false)
            .withRefTracking(false)
            .withCodegen(true)
            .withAsyncCompilation(false)
            .requireClassRegistration(true)
            .build();
    classes.forEach(fory::register);
    return fory;
  }

  @SuppressWarnings("unchecked")
  private static final class Instance extends SerializerInstance {
    private final Fory fory;
    private final MemoryBuffer writeBuffer = MemoryBuffer.newHeapBuffer(1 << 16);
    private final MemoryBuffer readBuffer = MemoryBuffer.newHeapBuffer(1 << 16);

    Instance(Fory fory) {
      this.fory = fory;
    }

    @Override
    public <T> ByteBuffer serialize(T value, ClassTag<T> tag) {
      return ByteBuffer.wrap(fory.serialize(value));
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassTag<T> tag) {
      return (T) fory.deserialize(bytes);
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> tag) {
      return deserialize(bytes, tag);
    }

    @Override
    public SerializationStream serializeStream(OutputStream out) {
      return new ForyListWriter(fory, writeBuffer, out);
    }

    @Override
    public DeserializationStream deserializeStream(InputStream in) {
      return new ForyListReader(fory, readBuffer, in);
    }
  }
}
