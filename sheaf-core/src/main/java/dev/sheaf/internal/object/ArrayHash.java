package dev.sheaf.internal.object;

import static dev.sheaf.internal.object.FieldsHash.mix;

import dev.sheaf.internal.identity.ContentHash;
import java.lang.reflect.Array;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hashes an array of numbers by its length and a few elements from each end. */
final class ArrayHash extends ContentHash {
  private static final ContentHash INSTANCE = new ArrayHash().ofMutableState();
  private static final Set<Class<?>> TYPES =
      Set.of(double[].class, float[].class, long[].class, int[].class, byte[].class);

  private ArrayHash() {}

  static @Nullable ContentHash forType(Class<?> type) {
    return TYPES.contains(type) ? INSTANCE : null;
  }

  @Override
  public long of(Object array) {
    int length = Array.getLength(array);
    int fromEachEnd = Math.min(length, array instanceof byte[] ? 4 : 2);
    long hash = length;
    for (int i = 0; i < fromEachEnd; i++) {
      hash = mixElement(mixElement(hash, array, i), array, length - 1 - i);
    }
    return hash;
  }

  private static long mixElement(long hash, Object array, int index) {
    if (array instanceof double[] doubles) {
      return mix(hash, doubles[index]);
    } else if (array instanceof float[] floats) {
      return mix(hash, floats[index]);
    } else if (array instanceof long[] longs) {
      return mix(hash, longs[index]);
    }
    return mix(hash, array instanceof int[] ints ? ints[index] : ((byte[]) array)[index]);
  }
}
