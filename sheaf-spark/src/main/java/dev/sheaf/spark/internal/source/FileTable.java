package dev.sheaf.spark.internal.source;

import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** Some files as a table. It equals another while the files are the same, as caching needs. */
@SuppressWarnings("deprecation") // Spark 3.5 needs the schema in this form.
record FileTable(String name, Supplier<Listing> listing, StructType schema)
    implements SupportsRead {

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return new FileScan.Builder(listing.get(), schema);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileTable table
        && name.equals(table.name)
        && schema.equals(table.schema)
        && listing.get().equals(table.listing.get());
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
