package dev.sheaf.internal.codec;

import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;

/**
 * Base classes for the writer and reader of an array, which has a column of lengths and may have
 * one of integers.
 */
final class ArrayColumns {
  private ArrayColumns() {}

  abstract static class Writer extends ValueWriter {
    final LongSink first;
    final LongSink second;

    Writer(WriteSite site) {
      first = site.longs();
      second = site.longs();
    }
  }

  abstract static class Reader extends ValueReader {
    final LongSource first;
    final LongSource second;

    Reader(ReadSite site) {
      first = site.longs();
      second = site.longs();
    }
  }
}
