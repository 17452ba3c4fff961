package dev.sheaf.spark.internal.source;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.connector.read.InputPartition;

/** What one task reads. */
record Task(List<Part> parts) implements InputPartition {
  /** The blocks of a file that start in a range. */
  record Part(Listing.File file, long from, long to) implements Serializable {}
}
