package dev.sheaf.bench.rows;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import scala.reflect.ClassTag$;

/** A stream's bytes and the writes in which they came, to be replayed without their serializer. */
public final class RecordedWrites {
  /**
   * The size of a {@code BufferedOutputStream}'s writes and a {@code BufferedInputStream}'s reads.
   */
  static final int BUFFER = 8192;

  private final byte[] bytes;
  private final int[] ends;

  private RecordedWrites(byte[] bytes, int[] ends) {
    this.bytes = bytes;
    this.ends = ends;
  }

  /** What a DataFrame shuffle hands to its codec. */
  @SuppressWarnings("NullAway") // The serializer's metric is optional.
  public static RecordedWrites ofRows(List<UnsafeRow> rows) {
    return ofRecords(new UnsafeRowSerializer(rows.get(0).numFields(), null), rows);
  }

  /** What a serializer hands to its codec. */
  public static RecordedWrites ofRecords(Serializer serializer, List<?> records) {
    Recorder recorder = new Recorder();
    try (SerializationStream out = serializer.newInstance().serializeStream(recorder)) {
      for (Object record : records) {
        out.writeValue(record, ClassTag$.MODULE$.AnyRef());
      }
    }
    return recorder.pieces();
  }

  /** Plain bytes, written a buffer at a time. */
  public static RecordedWrites ofBytes(byte[] bytes) {
    Recorder recorder = new Recorder();
    for (int at = 0; at < bytes.length; at += BUFFER) {
      recorder.write(bytes, at, Math.min(BUFFER, bytes.length - at));
    }
    return recorder.pieces();
  }

  /** The number of bytes. */
  public int length() {
    return bytes.length;
  }

  byte[] bytes() {
    return bytes;
  }

  void writeTo(OutputStream out) throws IOException {
    int start = 0;
    for (int end : ends) {
      out.write(bytes, start, end - start);
      start = end;
    }
  }

  private static final class Recorder extends OutputStream {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final IntStream.Builder ends = IntStream.builder();

    @Override
    public void write(int value) {
      bytes.write(value);
      ends.add(bytes.size());
    }

    @Override
    public void write(byte[] piece, int offset, int length) {
      bytes.write(piece, offset, length);
      ends.add(bytes.size());
    }

    RecordedWrites pieces() {
      return new RecordedWrites(bytes.toByteArray(), ends.build().toArray());
    }
  }
}
