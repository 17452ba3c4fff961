package dev.sheaf.cli.jobs;

import org.apache.spark.Dependency;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The calls whose signatures differ between Spark 3.5 and 4. A user's cluster may run either. */
final class SparkShims {
  private SparkShims() {}

  /** A DataFrame of {@code UnsafeRow}s that have this schema. */
  @SuppressWarnings("unchecked")
  static Dataset<Row> dataFrame(SparkSession session, JavaRDD<Object> rows, StructType schema) {
    try {
      return (Dataset<Row>)
          session
              .getClass()
              .getMethod("internalCreateDataFrame", RDD.class, StructType.class, boolean.class)
              .invoke(session, rows.rdd(), schema, false);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot make a DataFrame of rows", e);
    }
  }

  static Dependency<?> firstDependency(RDD<?> rdd) {
    try {
      Object all = RDD.class.getMethod("dependencies").invoke(rdd);
      return (Dependency<?>) ((scala.collection.Iterable<?>) all).head();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot follow an RDD's lineage", e);
    }
  }
}
