package dev.sheaf.bench.peers;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.fory.Fory;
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
 * streams.
 *
 * <p>It serves the stream benchmarks only. It keeps records until their list is full, which a
 * serializer in a real job may not do.
 */
public final class ForySerializer extends Serializer {
  static final String CLASSES = "spark.fory.classesToRegister";

  private final String[] classNames;

  public ForySerializer(SparkConf conf) {
    classNames = conf.get(CLASSES).split(",", -1);
    LoggerFactory.disableLogging();
  }

  @Override
  public SerializerInstance newInstance() {
    Fory fory =
        Fory.builder()
            .withLanguage(Language.JAVA)
            .withCompatible(false)
            .withClassVersionCheck(false)
            .withRefTracking(false)
            .withCodegen(true)
            .withAsyncCompilation(false)
            .requireClassRegistration(true)
            .build();
    for (String name : classNames) {
      fory.register(Utils.classForName(name, true, false));
    }
    return new Instance(fory);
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
