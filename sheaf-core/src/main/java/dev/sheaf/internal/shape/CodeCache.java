package dev.sheaf.internal.shape;

import dev.sheaf.internal.reflect.ClassCache;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Decides which shapes get generated code, and shares that code among all streams.
 *
 * <p>New code is slower than an interpreter until the JIT has compiled it, at some milliseconds a
 * field. So a type must first be called often, and the more so the more code is still new.
 */
public final class CodeCache {
  /** How many calls make a small shape hot. Bytes and results are the same whatever it is. */
  private static volatile int threshold = Integer.getInteger("sheaf.hotAfter", 1 << 13);

  /** A shape of several times this many values needs as many times the calls. */
  private static final int SMALL_SHAPE = 64;

  /** The threshold doubles for each so many values of new code. */
  private static final int DOUBLING_BACKLOG = 384;

  private static final int MAX_DOUBLINGS = 4;

  /** What any generated class costs to load, link and compile, counted in values. */
  private static final int CLASS_OVERHEAD = 48;

  /** How long one value of generated code counts as new. */
  private static final long NANOS_PER_VALUE = 5_000_000;

  /** How many classes are kept for one class loader. Those unused for longest go first. */
  private static final int MAX_CLASSES = 256;

  /**
   * Taking a shape costs about a call for each value. Look-ups that find no code may take 3% of the
   * time.
   */
  private static final int CALLS_PER_WASTED_VALUE = 32;

  /**
   * What a new stream may spend on look-ups that find no code, while its shape is still incomplete.
   */
  private static final int MAX_WASTE = 1 << 13;

  /** Code is kept with one of its shape's classes, so that it pins no class loader. */
  private static final ClassCache<Map<List<Object>, Generator.Code>> BY_OWNER =
      new ClassCache<>(owner -> Collections.synchronizedMap(new Recent()));

  /** The time at which all the code generated so far counts as compiled. */
  private static final AtomicLong settled = new AtomicLong(System.nanoTime());

  /** Call counts for one layout, over all streams. A race loses only some counts. */
  static final class Usage {
    private final long[] calls = new long[Mode.values().length];
    private final boolean[] hasCode = new boolean[calls.length];

    /** The cost, in calls, of look-ups that found no code and that calls have not yet made up. */
    private final long[] waste = new long[calls.length];
  }

  private static final class Recent extends LinkedHashMap<List<Object>, Generator.Code> {
    Recent() {
      super(4, 0.75f, true);
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<List<Object>, Generator.Code> eldest) {
      return size() > MAX_CLASSES;
    }
  }

  private CodeCache() {}

  /**
   * For tests: with 0 every shape is hot at once, and with {@link Integer#MAX_VALUE} none takes up
   * generated code. Returns the earlier value.
   */
  public static int setThreshold(int calls) {
    int earlier = threshold;
    threshold = calls;
    return earlier;
  }

  /** A look-up costs as much as so many interpreted calls, and many sites never get more. */
  static int callsBeforeFirstLook() {
    return threshold == 0 ? 1 : 16;
  }

  /** Whether so many calls repay the generating of a small method. */
  public static boolean isHot(int calls) {
    return calls / 4 >= threshold;
  }

  /** Whether {@link #find} could give code. If not, this counts the calls in its place. */
  @SuppressWarnings("EnumOrdinal")
  static boolean isWorthLooking(TypeLayout layout, Mode mode, int calls) {
    Usage usage = layout.usage;
    if (threshold == Integer.MAX_VALUE || !Shape.isPossible(layout)) {
      return false;
    }
    int at = mode.ordinal();
    usage.waste[at] = Math.max(0, usage.waste[at] - calls);
    if ((usage.hasCode[at] || usage.calls[at] + calls >= threshold)
        && usage.waste[at] < MAX_WASTE) {
      return true;
    }
    usage.calls[at] += calls;
    return false;
  }

  /**
   * Returns the shape's generated code. While the shape is cold, counts the calls and returns null.
   */
  @SuppressWarnings("EnumOrdinal")
  static Generator.@Nullable Code find(Shape shape, int calls) {
    Class<?> owner = ownerOf(shape.classes);
    if (owner == null) {
      return null;
    }
    Map<List<Object>, Generator.Code> known = BY_OWNER.get(owner);
    Generator.Code code = known.get(shape.key);
    Usage usage = shape.root().layout().usage;
    int mode = shape.mode.ordinal();
    if (code == null && (usage.calls[mode] += calls) >= callsNeeded(shape)) {
      usage.calls[mode] = 0;
      long now = System.nanoTime();
      long cost = (CLASS_OVERHEAD + shape.size) * NANOS_PER_VALUE;
      settled.updateAndGet(earlier -> now + Math.max(earlier - now, 0) + cost);
      code = Generator.generate(shape);
      known.put(shape.key, code);
      usage.hasCode[mode] = true;
    } else if (code == null) {
      usage.waste[mode] += (long) shape.size * CALLS_PER_WASTED_VALUE;
    }
    return code;
  }

  private static long callsNeeded(Shape shape) {
    long backlog = Math.max(settled.get() - System.nanoTime(), 0) / NANOS_PER_VALUE;
    long doublings = Math.min(backlog / DOUBLING_BACKLOG, MAX_DOUBLINGS);
    return ((long) threshold * Math.max(1, shape.size / SMALL_SHAPE)) << doublings;
  }

  /** The class whose loader keeps all the others alive anyway, or null if there is none. */
  private static @Nullable Class<?> ownerOf(List<Class<?>> classes) {
    Class<?> owner = CodeCache.class;
    for (Class<?> type : classes) {
      if (outlives(owner, type) && owner.getClassLoader() != type.getClassLoader()) {
        owner = type;
      } else if (!outlives(type, owner)) {
        return null;
      }
    }
    return owner;
  }

  private static boolean outlives(Class<?> type, Class<?> other) {
    ClassLoader loader = type.getClassLoader();
    return isAncestor(loader, other.getClassLoader())
        || isAncestor(loader, ClassLoader.getSystemClassLoader());
  }

  private static boolean isAncestor(@Nullable ClassLoader ancestor, @Nullable ClassLoader loader) {
    while (loader != null && loader != ancestor) {
      loader = loader.getParent();
    }
    return loader == ancestor;
  }
}
