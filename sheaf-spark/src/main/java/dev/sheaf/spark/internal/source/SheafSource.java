package dev.sheaf.spark.internal.source;

import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** The data source. Spark makes one for each {@code load}, and finds it by its short name. */
public final class SheafSource implements TableProvider, DataSourceRegister {
  private @Nullable Listing listing;

  /** Called by Spark. */
  public SheafSource() {}

  @Override
  public String shortName() {
    return "sheaf";
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    listing = Listing.of(options);
    return SparkTypes.tableOf(listing.schema().row());
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    return new Files(
        listing != null ? listing : Listing.of(new CaseInsensitiveStringMap(options)), schema);
  }

  @SuppressWarnings("deprecation") // Spark 3.5 needs the schema in this form.
  private record Files(Listing listing, StructType schema) implements SupportsRead {
    @Override
    public String name() {
      return listing.name();
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
      return new FileScan.Builder(listing, schema);
    }
  }
}
