package dev.sheaf.internal.scan;

import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Values of the JDK's other small types, such as decimals, built as any reader builds them. */
public final class ObjectVector extends Vector {
  private final Predicate<Class<?>> wanted;
  private final @Nullable Object[] values;

  ObjectVector(int rowCount, Predicate<Class<?>> wanted) {
    super(rowCount);
    this.wanted = wanted;
    values = new Object[rowCount];
  }

  /** By row; null where the value is null or unknown. */
  public @Nullable Object[] values() {
    return values;
  }

  @Override
  boolean take(Class<?> box, Source column, Rows rows) {
    return false;
  }

  @Override
  boolean take(ReadSite site, Rows rows) {
    Codec codec = site.codec();
    if (codec.plan() != null
        || !wanted.test(codec.type())
        || site.columns().get(0) instanceof StringSource) { // A long one needs its record.
      return false;
    }
    ValueReader reader = site.reader();
    for (int i = 0, at = 0; i < rows.size(); i++, at++) {
      if (at < rows.position(i)) {
        reader.skip(rows.position(i) - at);
        at = rows.position(i);
      }
      values[rows.row(i)] = reader.read();
    }
    site.columns().forEach(Source::rewind);
    return true;
  }
}
