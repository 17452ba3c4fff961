package dev.sheaf.bench.trips;

import dev.sheaf.Sheaf;
import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.bench.trips.RoundTrip.Stored;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.spark.broadcast.TorrentBroadcast$;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerHelper$;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.util.ByteBufferInputStream;
import org.apache.spark.util.io.ChunkedByteBuffer;
import scala.Option;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** The calls that Spark, or a user of the library, makes for each kind of work. */
public final class RoundTrips {
  private static final ClassTag<Object> TAG = ClassTag$.MODULE$.AnyRef();

  /** The default of {@code spark.broadcast.blockSize}. */
  private static final int BROADCAST_BLOCK = 4 << 20;

  private RoundTrips() {}

  /** Blocks of a size that divides the number of records, each a new stream under the codec. */
  public static RoundTrip blocks(Peer peer, int size) {
    SerializerInstance serializer = peer.serializer(RecordShape.CLASSES).newInstance();
    CompressionCodec codec = peer.codec();
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    return new RoundTrip(
        peer.title(),
        records -> {
          sink.reset();
          int[] starts = new int[records.length / size + 1];
          for (int i = 0; i < records.length; starts[i / size] = sink.size()) {
            try (SerializationStream out =
                serializer.serializeStream(codec.compressedOutputStream(sink))) {
              for (int end = i + size; i < end; i++) {
                out.writeObject(records[i], TAG);
              }
            }
          }
          byte[] bytes = sink.toByteArray();
          return new Stored(
              bytes.length,
              back -> {
                for (int i = 0, block = 0; i < back.length; block++) {
                  InputStream source =
                      new ByteArrayInputStream(
                          bytes, starts[block], starts[block + 1] - starts[block]);
                  try (DeserializationStream in =
                      serializer.deserializeStream(codec.compressedInputStream(source))) {
                    for (int end = i + size; i < end; i++) {
                      back[i] = in.readObject(TAG);
                    }
                  }
                }
              });
        });
  }

  /** Deals the records out to streams that are all open, as a map task does, and reads each. */
  public static RoundTrip inTurns(Peer peer, int streams) {
    SerializerInstance serializer = peer.serializer(RecordShape.CLASSES).newInstance();
    CompressionCodec codec = peer.codec();
    List<ByteArrayOutputStream> sinks =
        Stream.generate(ByteArrayOutputStream::new).limit(streams).toList();
    return new RoundTrip(
        peer.title(),
        records -> {
          sinks.forEach(ByteArrayOutputStream::reset);
          SerializationStream[] open =
              sinks.stream()
                  .map(sink -> serializer.serializeStream(codec.compressedOutputStream(sink)))
                  .toArray(SerializationStream[]::new);
          for (int i = 0; i < records.length; i++) {
            open[i % streams].writeObject(records[i], TAG);
          }
          Stream.of(open).forEach(SerializationStream::close);
          List<byte[]> blocks = sinks.stream().map(ByteArrayOutputStream::toByteArray).toList();
          return new Stored(
              blocks.stream().mapToLong(block -> block.length).sum(),
              back -> {
                for (int stream = 0; stream < streams; stream++) {
                  InputStream source = new ByteArrayInputStream(blocks.get(stream));
                  try (DeserializationStream in =
                      serializer.deserializeStream(codec.compressedInputStream(source))) {
                    for (int i = stream; i < back.length; i += streams) {
                      back[i] = in.readObject(TAG);
                    }
                  }
                }
              });
        });
  }

  /** One record at a time, through Spark's {@code SerializerInstance}. */
  public static RoundTrip values(Peer peer) {
    SerializerInstance serializer = peer.serializer(RecordShape.CLASSES).newInstance();
    return oneByOne(
        peer.title(),
        record -> serializer.serialize(record, TAG),
        ByteBuffer::remaining,
        (bytes, type) -> serializer.deserialize(bytes, TAG));
  }

  /** One record at a time, through the library. Each is read as its own class. */
  public static RoundTrip values(String name, Sheaf sheaf) {
    return values(name, sheaf::serialize, sheaf::deserialize);
  }

  /** One record at a time, through any pair of functions. */
  public static RoundTrip values(
      String name, Function<Object, byte[]> write, BiFunction<byte[], Class<?>, Object> read) {
    return oneByOne(name, write, bytes -> bytes.length, read);
  }

  /** Each record as a broadcast variable: Spark's own cutting into blocks, under the codec. */
  public static RoundTrip broadcasts(Peer peer) {
    Serializer serializer = peer.serializer(RecordShape.CLASSES);
    Option<CompressionCodec> codec = Option.apply(peer.codec());
    TorrentBroadcast$ spark = TorrentBroadcast$.MODULE$;
    return oneByOne(
        peer.title(),
        value -> spark.blockifyObject(value, BROADCAST_BLOCK, serializer, codec, TAG),
        blocks -> Stream.of(blocks).mapToLong(ByteBuffer::remaining).sum(),
        (blocks, type) ->
            spark.unBlockifyObject(
                Stream.of(blocks).map(ByteBufferInputStream::new).toArray(InputStream[]::new),
                serializer,
                codec,
                TAG));
  }

  /** Each record as the result of a task, which no codec touches. */
  public static RoundTrip taskResults(Peer peer) {
    SerializerInstance serializer = peer.serializer(RecordShape.CLASSES).newInstance();
    SerializerHelper$ spark = SerializerHelper$.MODULE$;
    return oneByOne(
        peer.title(),
        value -> spark.serializeToChunkedBuffer(serializer, value, -1, TAG),
        ChunkedByteBuffer::size,
        (chunks, type) -> spark.deserializeFromChunkedBuffer(serializer, chunks, TAG));
  }

  @SuppressWarnings("unchecked")
  private static <B> RoundTrip oneByOne(
      String name,
      Function<Object, B> write,
      ToLongFunction<B> size,
      BiFunction<B, Class<?>, Object> read) {
    return new RoundTrip(
        name,
        records -> {
          Object[] written = new Object[records.length];
          long bytes = 0;
          for (int i = 0; i < records.length; i++) {
            B each = write.apply(records[i]);
            written[i] = each;
            bytes += size.applyAsLong(each);
          }
          return new Stored(
              bytes,
              back -> {
                for (int i = 0; i < back.length; i++) {
                  back[i] = read.apply((B) written[i], records[i].getClass());
                }
              });
        });
  }
}
