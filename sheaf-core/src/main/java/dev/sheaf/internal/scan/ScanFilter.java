package dev.sheaf.internal.scan;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A filter that can decide by columns, for one stream at a time. */
public interface ScanFilter {

  /** A predicate that can also be evaluated on columns and statistics. */
  interface Factory {
    ScanFilter newScanFilter();
  }

  /** Returns a {@link Factory}'s own filter. Any other predicate is tested on each built record. */
  @SuppressWarnings("unchecked")
  static ScanFilter of(Predicate<?> filter) {
    return filter instanceof Factory factory
        ? factory.newScanFilter()
        : ((Predicate<@Nullable Object>) filter)::test;
  }

  boolean test(@Nullable Object record);

  /** Whether {@link #select} is of any use. */
  default boolean readsColumns() {
    return false;
  }

  /**
   * Selects the rows that may pass. It leaves out only rows for which {@link #test} would return
   * false without throwing.
   */
  default Selection select(Columns frame) {
    throw new UnsupportedOperationException();
  }

  /** False only if {@link #test} would return false for every record of a block of a file. */
  default boolean mayPass(BlockFacts block) {
    return true;
  }
}
