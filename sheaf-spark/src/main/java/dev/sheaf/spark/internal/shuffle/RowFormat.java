package dev.sheaf.spark.internal.shuffle;

import static java.util.stream.Collectors.toSet;

import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.spark.internal.PrivateMembers;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** A DataFrame's rows as {@code UnsafeRowSerializer} has them: a big-endian length, and the row. */
final class RowFormat implements RecordFormat {
  /** Given by name, since an application of RDDs need not have Spark SQL. */
  private static final String SERIALIZER = "org.apache.spark.sql.execution.UnsafeRowSerializer";

  private final PartitionBuffers buffers;

  /** The rows' size before compression, by which adaptive execution picks broadcast joins. */
  private final @Nullable SQLMetric dataSize;

  private long uncountedBytes;

  RowFormat(Serializer serializer, PartitionBuffers buffers) {
    this.buffers = buffers;
    dataSize = (SQLMetric) membersOf(serializer).get("dataSize");
  }

  /** Whether Spark's row serializer has just the known fields. More could mean another format. */
  static boolean supportsThisSpark() {
    try {
      Class<?> serializer = Class.forName(SERIALIZER, false, Serializer.class.getClassLoader());
      return Arrays.stream(serializer.getDeclaredFields())
          .map(Field::getName)
          .collect(toSet())
          .equals(Set.of("numFields", "dataSize"));
    } catch (ClassNotFoundException withoutSparkSql) {
      return true;
    }
  }

  static boolean isRowSerializer(Serializer serializer) {
    return serializer.getClass().getName().equals(SERIALIZER);
  }

  static int fieldCount(Serializer serializer) {
    return (Integer) Objects.requireNonNull(membersOf(serializer).get("numFields"));
  }

  private static PrivateMembers membersOf(Serializer serializer) {
    return new PrivateMembers(serializer.getClass(), serializer);
  }

  @Override
  public void add(int partition, @Nullable Object key, Object value) throws IOException {
    UnsafeRow row = (UnsafeRow) value;
    int size = row.getSizeInBytes();
    uncountedBytes += size;
    if (size > PartitionBuffers.MAX_RECORD - Integer.BYTES) {
      byte[] length = new byte[Integer.BYTES];
      LittleEndian.putInt(length, 0, Integer.reverseBytes(size));
      buffers.append(partition, length, Platform.BYTE_ARRAY_OFFSET, length.length);
      buffers.append(partition, row.getBaseObject(), row.getBaseOffset(), size);
      return;
    }
    int at = buffers.reserve(partition, Integer.BYTES + size);
    byte[] buffer = buffers.array(partition);
    LittleEndian.putInt(buffer, at, Integer.reverseBytes(size));
    row.writeToMemory(buffer, (long) Platform.BYTE_ARRAY_OFFSET + at + Integer.BYTES);
  }

  @Override
  public void flush() {
    if (dataSize != null && uncountedBytes > 0) {
      dataSize.add(uncountedBytes);
    }
    uncountedBytes = 0;
  }
}
