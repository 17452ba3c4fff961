package dev.sheaf.internal.scan;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A filter that can decide by columns, for one stream at a time. */
public interface ScanFilter {

  /** A predicate that knows more of itself than how to test an object. */
  interface Factory {
    ScanFilter newScanFilter();
  }

  /** Any other predicate has to see each record. */
  @SuppressWarnings("unchecked")
  static ScanFilter of(Predicate<?> filter) {
    return filter instanceof Factory factory
        ? factory.newScanFilter()
        : ((Predicate<@Nullable Object>) filter)::test;
  }

  boolean test(@Nullable Object record);

  /** Whether {@link #sift} is of any use. */
  default boolean readsColumns() {
    return false;
  }

  /** Leaves out only rows for which {@link #test} would return false, and would not throw. */
  default Selection sift(Columns frame) {
    throw new UnsupportedOperationException();
  }

  /** False only if {@link #test} would return false for every record of a block of a file. */
  default boolean mayPass(BlockFacts block) {
    return true;
  }
}
