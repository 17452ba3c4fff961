package dev.sheaf.spark.support;

import dev.sheaf.spark.SheafSerializer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** Calls a serializer as Spark does. Each call makes a new one unless it is given one. */
public final class Wire {
  public static final ClassTag<Object> ANY = ClassTag.Any();

  private Wire() {}

  public static Serializer serializer() {
    return new SheafSerializer(new SparkConf(false));
  }

  public static SerializerInstance instance() {
    return serializer().newInstance();
  }

  public static byte[] serialize(Object value) {
    return serialize(serializer(), value);
  }

  public static byte[] serialize(Serializer serializer, Object value) {
    ByteBuffer buffer = serializer.newInstance().serialize(value, ANY);
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  public static Object deserialize(byte[] bytes) {
    return deserialize(serializer(), bytes);
  }

  public static Object deserialize(Serializer serializer, byte[] bytes) {
    return serializer.newInstance().deserialize(ByteBuffer.wrap(bytes), ANY);
  }

  @SuppressWarnings("unchecked")
  public static <T> T roundTrip(T value) {
    return (T) deserialize(serialize(value));
  }

  /** Writes one closed stream, as a cache does. */
  public static byte[] write(List<?> values) {
    return write(serializer(), values);
  }

  public static byte[] write(Serializer serializer, List<?> values) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SerializationStream out = serializer.newInstance().serializeStream(bytes)) {
      values.forEach(value -> out.writeObject(value, ANY));
    }
    return bytes.toByteArray();
  }

  /**
   * Writes each value with its index as the key and returns the bytes of each pair, as {@code
   * UnsafeShuffleWriter} does: anything written at open is dropped, and nothing is closed.
   */
  public static List<byte[]> writeFlushedPairs(List<?> values) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    SerializationStream out = instance().serializeStream(bytes);
    List<byte[]> pairs = new ArrayList<>();
    for (Object value : values) {
      bytes.reset();
      out.writeKey(pairs.size(), ANY).writeValue(value, ANY).flush();
      pairs.add(bytes.toByteArray());
    }
    return pairs;
  }

  public static List<Object> read(byte[] bytes) {
    return read(serializer(), bytes);
  }

  public static List<Object> read(Serializer serializer, byte[] bytes) {
    return drain(
        serializer.newInstance().deserializeStream(new ByteArrayInputStream(bytes)).asIterator());
  }

  public static List<Object> read(InputStream in) {
    return drain(instance().deserializeStream(in).asIterator());
  }

  public static List<Tuple2<Object, Object>> readPairs(byte[] bytes) {
    return drain(
        instance().deserializeStream(new ByteArrayInputStream(bytes)).asKeyValueIterator());
  }

  public static byte[] join(List<byte[]> parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    parts.forEach(joined::writeBytes);
    return joined.toByteArray();
  }

  public static byte[] javaSerialize(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  /** The copy of a serializer that a shuffle stage carries to an executor. */
  public static Serializer shipped(Serializer serializer)
      throws IOException, ClassNotFoundException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(javaSerialize(serializer)))) {
      return (Serializer) in.readObject();
    }
  }

  private static <T> List<T> drain(Iterator<T> iterator) {
    List<T> values = new ArrayList<>();
    while (iterator.hasNext()) {
      values.add(iterator.next());
    }
    return values;
  }
}
