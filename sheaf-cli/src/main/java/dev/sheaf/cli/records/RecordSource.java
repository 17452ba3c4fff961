package dev.sheaf.cli.records;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * A fixed run of records that can be built again and again.
 *
 * <p>Every record is built anew, down to its strings, as a task's records are: shared strings would
 * let a serializer match them by identity or use a stored hash.
 *
 * @param size how many different records there are
 * @param factory builds the record at an index below {@code size}; an index always gives equal data
 */
public record RecordSource(int size, IntFunction<Object> factory) {

  /** A source that builds one record from each template. */
  public static <T> RecordSource of(List<T> templates, Function<T, Object> factory) {
    return new RecordSource(templates.size(), index -> factory.apply(templates.get(index)));
  }

  /** A copy that shares neither its bytes nor its hash with {@code text}. */
  public static String fresh(String text) {
    return new String(text.toCharArray());
  }

  /** Builds {@code count} records from index {@code from} on, starting over at the end. */
  public Object[] build(int from, int count) {
    Object[] records = new Object[count];
    for (int i = 0; i < count; i++) {
      records[i] = factory.apply((from + i) % size);
    }
    return records;
  }
}
