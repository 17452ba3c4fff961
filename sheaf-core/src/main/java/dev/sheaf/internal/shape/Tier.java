package dev.sheaf.internal.shape;

import dev.sheaf.internal.graph.Site;
import org.jspecify.annotations.Nullable;

/**
 * Counts the calls at one site, and now and then looks for code that suits the shape which the site
 * has shown so far.
 *
 * @param <T> the role of the mode
 */
final class Tier<T> {
  private static final int MAX_COLD_INTERVAL = 1 << 10;

  /** A site that has its code still looks again, since its places may have met other types. */
  private static final int MAX_INTERVAL = 1 << 16;

  private final Mode mode;
  private final LayoutInterpreter root;
  private final Site site;
  private @Nullable T code;
  private Generator.@Nullable Code source;
  private int interval = CodeCache.callsBeforeFirstLook();
  private int countdown = interval;

  Tier(Mode mode, LayoutInterpreter root, @Nullable T general, Site site) {
    this.mode = mode;
    this.root = root;
    this.site = site;
    code = general;
  }

  /** Counts a call, and returns what should take it. */
  @Nullable T code() {
    if (--countdown < 0) {
      review();
    }
    return code;
  }

  /** Counts many calls at once, if generated code will take them. Otherwise returns null. */
  @Nullable T generatedFor(int calls) {
    if (source == null) {
      return null;
    }
    countdown -= calls;
    return code();
  }

  @SuppressWarnings("unchecked")
  private void review() {
    int calls = interval;
    Generator.Code found = null;
    if (CodeCache.isWorthLooking(root.layout(), mode, calls)) {
      Shape shape = new Shape(mode, root, site);
      found = CodeCache.find(shape, calls);
      if (found != null && !found.equals(source)) {
        code = (T) found.over(shape.slots.toArray());
        source = found;
      }
    }
    interval =
        found == null ? Math.min(4 * calls, MAX_COLD_INTERVAL) : Math.min(16 * calls, MAX_INTERVAL);
    countdown = interval - 1;
  }
}
