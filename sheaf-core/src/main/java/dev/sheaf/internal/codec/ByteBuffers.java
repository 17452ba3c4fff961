package dev.sheaf.internal.codec;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** A {@link ByteBuffer} up to its limit. What lies beyond is spare, and is never written. */
final class ByteBuffers {
  static final Codec CODEC =
      ValueCodec.of(56, ByteBuffer.class, ByteBuffers::writer, ByteBuffers::reader)
          .mutable(
              buffer -> restore(content(buffer), buffer.position(), spare(buffer), flags(buffer)));

  private static final int DIRECT = 1;
  private static final int READ_ONLY = 2;
  private static final int LITTLE_ENDIAN = 4;

  /**
   * The most spare capacity that is restored. It takes no bytes in the data, so it needs a bound.
   */
  private static final int MAX_SPARE = 16 << 20;

  private ByteBuffers() {}

  private static ValueWriter writer(WriteSite site) {
    ValueWriter contents = PrimitiveArrays.BYTES.writer(site);
    LongSink positions = site.longs();
    LongSink spares = site.longs();
    LongSink flags = site.longs();
    return ValueWriter.of(
        value -> {
          ByteBuffer buffer = (ByteBuffer) value;
          contents.write(content(buffer));
          positions.add(buffer.position());
          spares.add(spare(buffer));
          flags.add(flags(buffer));
        });
  }

  private static ValueReader reader(ReadSite site) {
    ValueReader contents = PrimitiveArrays.BYTES.reader(site);
    LongSource positions = site.longs();
    LongSource spares = site.longs();
    LongSource flags = site.longs();
    return ValueReader.of(
        () -> {
          byte[] content = (byte[]) Objects.requireNonNull(contents.read());
          int position = ByteSource.checkCount(positions.next(), content.length);
          int spare = Math.min(spares.nextLength(), MAX_SPARE);
          site.beforeAllocatingSpare(spare);
          return restore(content, position, spare, flags.nextInt());
        },
        count -> {
          contents.skip(count);
          Source.skipEach(new Source[] {positions, spares, flags}, count);
        });
  }

  private static byte[] content(ByteBuffer buffer) {
    byte[] content = new byte[buffer.limit()];
    buffer.get(0, content);
    return content;
  }

  private static int spare(ByteBuffer buffer) {
    return buffer.capacity() - buffer.limit();
  }

  private static int flags(ByteBuffer buffer) {
    return (buffer.isDirect() ? DIRECT : 0)
        | (buffer.isReadOnly() ? READ_ONLY : 0)
        | (buffer.order().equals(ByteOrder.LITTLE_ENDIAN) ? LITTLE_ENDIAN : 0);
  }

  private static ByteBuffer restore(byte[] content, int position, int spare, int flags) {
    int capacity = content.length + Math.min(spare, MAX_SPARE);
    ByteBuffer buffer;
    if ((flags & DIRECT) != 0) {
      buffer = ByteBuffer.allocateDirect(capacity).put(content).flip();
    } else {
      buffer =
          spare == 0 ? ByteBuffer.wrap(content) : ByteBuffer.allocate(capacity).put(content).flip();
    }
    buffer.position(position);
    return ((flags & READ_ONLY) != 0 ? buffer.asReadOnlyBuffer() : buffer)
        .order((flags & LITTLE_ENDIAN) != 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
  }
}
