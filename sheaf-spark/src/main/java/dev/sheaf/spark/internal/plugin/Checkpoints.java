package dev.sheaf.spark.internal.plugin;

import org.apache.spark.RangePartitioner;

/**
 * Recognises Spark's calls on behalf of a reliable checkpoint. One serializer serves checkpoints,
 * broadcasts and results, and only the caller tells them apart.
 */
public final class Checkpoints {
  public static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** The class that writes and reads checkpoints and their partitioners. */
  static final String OWNER = "org.apache.spark.rdd.ReliableCheckpointRDD$";

  private Checkpoints() {}

  public static boolean areStoredBy(Class<?> caller) {
    return caller.getName().equals(OWNER);
  }

  /**
   * Fails if Spark is restoring a checkpoint's range partitioner under Java serialization. Such a
   * partitioner reads itself through the application's serializer, so under Sheaf it would lose its
   * class tag and fail the first job that uses it. Failing here is safer: Spark logs a warning, and
   * restores the records without the partitioner.
   */
  public static void refuseStoredRangePartitioner(Class<?> caller) {
    if (caller == RangePartitioner.class
        && STACK.walk(
            frames ->
                frames.anyMatch(
                    frame ->
                        areStoredBy(frame.getDeclaringClass())
                            && frame
                                .getMethodName()
                                .endsWith("readCheckpointedPartitionerFile")))) {
      throw new IllegalStateException(
          "Under SheafPlugin, a checkpoint keeps its range partitioner only if spark.serializer"
              + " names Kryo. Its records are not affected");
    }
  }
}
