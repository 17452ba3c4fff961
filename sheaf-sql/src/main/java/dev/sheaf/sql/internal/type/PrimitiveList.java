package dev.sheaf.sql.internal.type;

import java.lang.reflect.Array;
import java.util.AbstractList;

/** A view of an array of primitives. */
final class PrimitiveList extends AbstractList<Object> {
  private final Object array;

  PrimitiveList(Object array) {
    this.array = array;
  }

  @Override
  public int size() {
    return Array.getLength(array);
  }

  /** Reflection is a native call, so the usual arrays go round it. */
  @Override
  public Object get(int index) {
    if (array instanceof double[] doubles) {
      return doubles[index];
    } else if (array instanceof float[] floats) {
      return floats[index];
    } else if (array instanceof long[] longs) {
      return longs[index];
    } else if (array instanceof int[] ints) {
      return ints[index];
    }
    return Array.get(array, index);
  }
}
