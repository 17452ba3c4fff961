package dev.sheaf.internal.stats;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The null counts and bounds of a run of records, for each path such as {@code .customer.name} that
 * reaches at most one value a record. Some values may go uncounted. So a path's figures cover all
 * records only if its values, its nulls and the nulls on the way to it add up to the record count.
 */
public final class Statistics {
  private static final BoundType[] TYPES = BoundType.values();

  /** What is known of one path. */
  public record Field(long nulls, @Nullable ValueBounds bounds) {
    public Field plus(Field other) {
      ValueBounds both = bounds == null || other.bounds == null ? null : bounds.plus(other.bounds);
      return new Field(
          nulls + other.nulls, both != null ? both : bounds != null ? bounds : other.bounds);
    }
  }

  private final Map<String, Field> fields = new TreeMap<>();

  public Map<String, Field> fields() {
    return Collections.unmodifiableMap(fields);
  }

  public void add(String path, Field field) {
    fields.merge(path, field, Field::plus);
  }

  @SuppressWarnings("EnumOrdinal")
  public void write(ByteSink out) {
    fields.forEach(
        (path, field) -> {
          out.putName(path);
          int entry = out.beginSection();
          out.putUnsigned(field.nulls);
          ValueBounds bounds = field.bounds == null ? null : field.bounds.shortened();
          out.putUnsigned(bounds == null ? 0 : bounds.count());
          if (bounds != null) {
            out.putByte(bounds.type().ordinal());
            bounds.type().write(bounds.min(), out);
            bounds.type().write(bounds.max(), out);
            out.putUnsigned(bounds.scale());
          }
          out.endSection(entry);
        });
  }

  /** Reads all the remaining bytes. */
  public static Statistics read(ByteSource in) {
    Statistics statistics = new Statistics();
    while (in.remaining() > 0) {
      statistics.add(in.getName(), readField(in));
    }
    return statistics;
  }

  /** Finds one path among written statistics, and parses no other. */
  public static @Nullable Field find(ByteSource in, String path) {
    byte[] wanted = path.getBytes(StandardCharsets.UTF_8);
    while (in.remaining() > 0) {
      int length = in.getCount(in.remaining());
      int start = in.take(length);
      if (Arrays.equals(in.array(), start, start + length, wanted, 0, wanted.length)) {
        return readField(in);
      }
      in.take(in.getCount(in.remaining()));
    }
    return null;
  }

  private static Field readField(ByteSource in) {
    ByteSource entry = new ByteSource();
    in.getSection(entry);
    long nulls = entry.getUnsigned();
    long count = entry.getUnsigned();
    return new Field(nulls, count == 0 ? null : readBounds(count, entry));
  }

  private static ValueBounds readBounds(long count, ByteSource in) {
    BoundType type = TYPES[in.getCount(TYPES.length - 1)];
    try {
      return new ValueBounds(
          type, count, type.read(in), type.read(in), in.getCount(Integer.MAX_VALUE));
    } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
      throw new MalformedException("a bound is out of range: " + e.getMessage());
    }
  }
}
