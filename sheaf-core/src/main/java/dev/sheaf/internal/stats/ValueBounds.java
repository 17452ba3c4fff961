package dev.sheaf.internal.stats;

import org.jspecify.annotations.Nullable;

/**
 * A number of values, none below {@code min} and none above {@code max}.
 *
 * @param scale no decimal has more digits after its point, and no time after its seconds
 */
public record ValueBounds(BoundType type, long count, Object min, Object max, int scale) {
  private static final int MAX_TEXT = 32;

  public ValueBounds(BoundType type, long count, Object min, Object max) {
    this(type, count, min, max, 0);
  }

  /** Returns bounds that cover both. If their types differ, the other's values are not counted. */
  public ValueBounds plus(ValueBounds other) {
    if (type != other.type) {
      return this;
    }
    return new ValueBounds(
        type,
        count + other.count,
        type.compare(other.min, min) < 0 ? other.min : min,
        type.compare(other.max, max) > 0 ? other.max : max,
        Math.max(scale, other.scale));
  }

  /**
   * Returns bounds that are still valid but have no long string, or null if there are no such
   * bounds.
   */
  @Nullable ValueBounds shortened() {
    if (!(min instanceof String low && max instanceof String high)) {
      return this;
    }
    if (low.length() > MAX_TEXT) {
      int end = Character.isHighSurrogate(low.charAt(MAX_TEXT - 1)) ? MAX_TEXT - 1 : MAX_TEXT;
      low = low.substring(0, end);
    }
    if (high.length() > MAX_TEXT) {
      int last = MAX_TEXT - 1;
      while (last >= 0 && high.charAt(last) + 1 >= Character.MIN_SURROGATE) {
        last--;
      }
      if (last < 0) {
        return null;
      }
      high = high.substring(0, last) + (char) (high.charAt(last) + 1);
    }
    return new ValueBounds(type, count, low, high);
  }
}
