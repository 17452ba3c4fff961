package dev.sheaf.spark.internal.source;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.SchemaPruning$;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a scan to the fields of structs that its query uses. Spark's own rule for that serves
 * only Parquet and ORC, so it is shown the files as Parquet's.
 */
final class FieldPruning {
  private FieldPruning() {}

  /**
   * Returns the plan itself unless it only projects and filters Sheaf's files, and can be pruned.
   */
  static LogicalPlan apply(LogicalPlan plan) {
    HadoopFsRelation files = filesUnder(plan);
    if (files == null || !(files.fileFormat() instanceof SheafSource) || !hasStructs(files)) {
      return plan;
    }
    LogicalPlan masked = withFiles(plan, copy(files, files.dataSchema(), new ParquetFileFormat()));
    LogicalPlan pruned = SchemaPruning$.MODULE$.apply(masked);
    HadoopFsRelation narrow = filesUnder(pruned);
    if (narrow == null || narrow.dataSchema().equals(files.dataSchema())) {
      return plan;
    }
    return withFiles(pruned, copy(files, retyped(files, narrow.dataSchema()), files.fileFormat()));
  }

  private static @Nullable HadoopFsRelation filesUnder(LogicalPlan plan) {
    if (plan instanceof Project project) {
      return filesUnder(project.child());
    }
    return plan instanceof Filter filter ? filesUnder(filter.child()) : RelationRule.filesOf(plan);
  }

  private static boolean hasStructs(HadoopFsRelation files) {
    return Arrays.stream(files.dataSchema().fields())
        .anyMatch(field -> field.dataType().existsRecursively(type -> type instanceof StructType));
  }

  private static LogicalPlan withFiles(LogicalPlan plan, HadoopFsRelation files) {
    return RelationRule.filesOf(plan) != null
        ? RelationRule.withRelation(plan, files)
        : plan.mapChildren(child -> withFiles(child, files));
  }

  /** Spark's rule keeps every column in its place, but drops the metadata of those it narrows. */
  private static StructType retyped(HadoopFsRelation files, StructType narrow) {
    StructField[] whole = files.dataSchema().fields();
    StructField[] fields = new StructField[whole.length];
    for (int i = 0; i < fields.length; i++) {
      StructField field = whole[i];
      fields[i] =
          new StructField(
              field.name(), narrow.fields()[i].dataType(), field.nullable(), field.metadata());
    }
    return new StructType(fields);
  }

  private static HadoopFsRelation copy(
      HadoopFsRelation files, StructType schema, FileFormat format) {
    return new HadoopFsRelation(
        files.location(),
        files.partitionSchema(),
        schema,
        files.bucketSpec(),
        format,
        files.options(),
        files.sparkSession());
  }
}
