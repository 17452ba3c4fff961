package dev.sheaf.tune.internal.gc;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;

/** The bytes in one space before and after a collection, and its size then. */
record Usage(double before, double after, double capacity) {
  static final Usage NONE = new Usage(UNKNOWN, UNKNOWN, UNKNOWN);

  boolean known() {
    return !Double.isNaN(after);
  }

  Usage times(double factor) {
    return new Usage(before * factor, after * factor, capacity * factor);
  }

  Usage minus(Usage other) {
    return new Usage(before - other.before, after - other.after, capacity - other.capacity);
  }
}
