package dev.sheaf.spark.internal.shuffle;

import dev.sheaf.spark.internal.PrivateMembers;
import java.util.Arrays;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.scheduler.MapStatus$;
import org.apache.spark.shuffle.checksum.RowBasedChecksum;
import org.apache.spark.sql.catalyst.expressions.UnsafeRowChecksum;
import org.apache.spark.storage.BlockManagerId;
import org.jspecify.annotations.Nullable;

/**
 * The checksums of a map task's rows, by which Spark 4.1 and later notice that a retry gave other
 * rows. Older releases have none, and so build a {@link MapStatus} differently.
 */
abstract sealed class RowChecksums {
  private static final boolean SUPPORTED =
      Arrays.stream(ShuffleDependency.class.getMethods())
          .anyMatch(method -> method.getName().equals("rowBasedChecksums"));

  static boolean supportsThisSpark() {
    return Arrays.stream(MapStatus$.class.getMethods())
        .anyMatch(m -> m.getName().equals("apply") && m.getParameterCount() == (SUPPORTED ? 4 : 3));
  }

  static RowChecksums of(ShuffleDependency<?, ?, ?> shuffle) {
    return SUPPORTED ? new Supported(shuffle) : new None();
  }

  /**
   * Shrinks the dependency's array of checksums to one, from which {@link #of} recreates the
   * others. Spark sends an empty checksum for each partition with every task, and with a thousand
   * partitions, tasks spend a tenth of their time deserializing those.
   */
  static void shrink(ShuffleDependency<?, ?, ?> shuffle) {
    if (SUPPORTED) {
      Supported.shrink(shuffle);
    }
  }

  abstract void update(int partition, @Nullable Object key, Object value);

  abstract MapStatus status(BlockManagerId location, long[] sizes, long mapId);

  private static final class Supported extends RowChecksums {
    /** Empty where the shuffle asks for none. */
    private final RowBasedChecksum[] checksums;

    Supported(ShuffleDependency<?, ?, ?> shuffle) {
      RowBasedChecksum[] sent = shuffle.rowBasedChecksums();
      checksums =
          sent.length == 1 && areUnsafeRowChecksums(sent)
              ? UnsafeRowChecksum.createUnsafeRowChecksums(shuffle.partitioner().numPartitions())
              : sent;
    }

    static void shrink(ShuffleDependency<?, ?, ?> shuffle) {
      RowBasedChecksum[] all = shuffle.rowBasedChecksums();
      if (all.length > 1 && areUnsafeRowChecksums(all)) {
        new PrivateMembers(ShuffleDependency.class, shuffle)
            .set("rowBasedChecksums", Arrays.copyOf(all, 1));
      }
    }

    private static boolean areUnsafeRowChecksums(RowBasedChecksum[] checksums) {
      return Arrays.stream(checksums).allMatch(one -> one.getClass() == UnsafeRowChecksum.class);
    }

    @Override
    void update(int partition, @Nullable Object key, Object value) {
      if (checksums.length > 0) {
        checksums[partition].update(key, value);
      }
    }

    @Override
    MapStatus status(BlockManagerId location, long[] sizes, long mapId) {
      return MapStatus$.MODULE$.apply(
          location, sizes, mapId, RowBasedChecksum.getAggregatedChecksumValue(checksums));
    }
  }

  private static final class None extends RowChecksums {
    @Override
    void update(int partition, @Nullable Object key, Object value) {}

    @Override
    MapStatus status(BlockManagerId location, long[] sizes, long mapId) {
      try {
        return (MapStatus)
            MapStatus$.class
                .getMethod("apply", BlockManagerId.class, long[].class, long.class)
                .invoke(MapStatus$.MODULE$, location, sizes, mapId);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("This Spark has an unknown kind of MapStatus", e);
      }
    }
  }
}
