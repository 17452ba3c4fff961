package dev.sheaf.internal.trust;

import dev.sheaf.SheafException;
import java.io.ObjectInputFilter;
import java.io.Serializable;

/** Asks the JVM's {@code jdk.serialFilter} about a class alone. */
record SerialFilter(Class<?> serialClass) implements ObjectInputFilter.FilterInfo {
  /** Throws if it rejects the class or, as in Java, one of its Serializable ancestors. */
  static void check(Class<?> type) {
    ObjectInputFilter filter = ObjectInputFilter.Config.getSerialFilter();
    if (filter == null || type == String.class || type == Object.class || type.isInterface()) {
      return; // Java would not ask either.
    }
    for (Class<?> at = type;
        at == type || (at != null && Serializable.class.isAssignableFrom(at));
        at = at.getSuperclass()) {
      if (filter.checkInput(new SerialFilter(at)) == ObjectInputFilter.Status.REJECTED) {
        throw new SheafException(
            "Cannot read "
                + type.getName()
                + ": the JVM's jdk.serialFilter rejects "
                + (at == type ? "it" : at.getName()),
            null);
      }
    }
  }

  @Override
  public long arrayLength() {
    return -1;
  }

  @Override
  public long depth() {
    return 1;
  }

  @Override
  public long references() {
    return 0;
  }

  @Override
  public long streamBytes() {
    return 0;
  }
}
