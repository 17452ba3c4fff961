package dev.sheaf.cli.records;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A 64-bit hash of what records hold, which uses neither a serializer nor {@code equals}.
 *
 * <p>It covers each value's class and content, all the way down. The order of records, and of the
 * entries of a map or set, does not count. Records must be free of cycles.
 */
public final class Digest {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> c = type; c != null; c = c.getSuperclass()) {
            for (Field field : c.getDeclaredFields()) {
              if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                field.setAccessible(true);
                fields.add(field);
              }
            }
          }
          return fields;
        }
      };

  private Digest() {}

  /** The digest of these records. Those of the parts of a data set add up to that of the whole. */
  public static long ofAll(Iterator<?> records) {
    long sum = 0;
    while (records.hasNext()) {
      sum += of(records.next());
    }
    return sum;
  }

  /** The digest of an array's records, taken in any order. */
  public static long ofAll(Object[] records) {
    return ofAll(Arrays.asList(records).iterator());
  }

  /** The digest of one value. */
  public static long of(@Nullable Object value) {
    return value == null ? 1 : mix(value.getClass().getName().hashCode(), content(value));
  }

  @SuppressWarnings("JavaUtilDate") // Spark's rows hold java.sql dates.
  private static long content(Object value) {
    if (value instanceof String text) {
      return characters(text);
    } else if (value instanceof Double || value instanceof Float) {
      return Double.doubleToLongBits(((Number) value).doubleValue());
    } else if (value instanceof Long || value instanceof Integer || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof Date date) {
      return mix(date.getTime(), date instanceof java.sql.Timestamp t ? t.getNanos() : 0);
    } else if (value instanceof UnsafeRow row) {
      // Its fields point into a buffer that it may share.
      return mix(
          row.numFields(),
          XXH64.hashUnsafeBytes(row.getBaseObject(), row.getBaseOffset(), row.getSizeInBytes(), 0));
    } else if (value instanceof DataType type) {
      return characters(type.json()); // Its fields also cache what has been asked of it.
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream().mapToLong(e -> mix(of(e.getKey()), of(e.getValue()))).sum();
    } else if (value instanceof Set<?> set) {
      return ofAll(set.iterator());
    } else if (value instanceof List<?> list) {
      return elements(list.toArray());
    } else if (value instanceof scala.collection.Iterable<?> items) {
      Collection<?> parts = CollectionConverters.asJavaCollection(items);
      return items instanceof Seq ? elements(parts.toArray()) : ofAll(parts.iterator());
    } else if (value.getClass().isArray()) {
      return elements(value);
    } else if (value instanceof Enum<?> || value.getClass().getModule().isNamed()) {
      // The JDK's remaining value types are closed to reflection, and print all that they hold.
      return characters(value.toString());
    }
    return fields(value);
  }

  private static long characters(String text) {
    long hash = text.length();
    for (int i = 0; i < text.length(); i++) {
      hash = (Long.rotateLeft(hash, 23) ^ text.charAt(i)) * 0x9E3779B97F4A7C15L;
    }
    return hash;
  }

  private static long elements(Object array) {
    int length = Array.getLength(array);
    long hash = length;
    for (int i = 0; i < length; i++) {
      hash = mix(hash, of(array instanceof Object[] objects ? objects[i] : Array.get(array, i)));
    }
    return hash;
  }

  private static long fields(Object value) {
    long hash = 0;
    for (Field field : FIELDS.get(value.getClass())) {
      try {
        hash = mix(hash, of(field.get(value)));
      } catch (IllegalAccessException e) {
        throw new LinkageError("Cannot read " + field, e);
      }
    }
    return hash;
  }

  private static long mix(long hash, long next) {
    long mixed = (hash + 1) * 0x9E3779B97F4A7C15L + next;
    mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }
}
