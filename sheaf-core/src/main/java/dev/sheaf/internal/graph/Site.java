package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where in a record one type stands. It knows the path there, for error messages. */
public abstract class Site implements Blame {
  private static final int MAX_OWN_DEPTH = 12;
  private static final int MAX_OWN_DEPTH_IN_RECURSION = 3;

  /** A place's name: the site that holds it, or none for a root, and the step from there. */
  record Address(@Nullable Site holder, String step) {
    static final Address ROOT = new Address(null, "");

    /** Whether this is the root, or a stand-in for it. */
    boolean isRoot() {
      return holder == null || (step.isEmpty() && holder.address.isRoot());
    }

    /** The path to a value of this class, such as {@code Order.items[].payload}. */
    String path(Class<?> type) {
      Deque<String> steps = new ArrayDeque<>();
      for (Address at = this; at.holder != null; at = at.holder.address) {
        steps.addFirst(at.step);
        type = at.holder.codec.type();
      }
      return Paths.join(Paths.shortName(type), List.copyOf(steps));
    }
  }

  final Address address;
  final Codec codec;
  final boolean shared;
  private final String verb;

  Site(Address address, Codec codec, boolean shared, String verb) {
    this.shared = shared;
    this.address = address;
    this.codec = codec;
    this.verb = verb;
  }

  @Override
  public final SheafException failure(Class<?> type, String reason, @Nullable Throwable cause) {
    return failure(verb, address, type, reason, cause);
  }

  static SheafException failure(
      String verb, Address address, Class<?> type, String reason, @Nullable Throwable cause) {
    return new SheafException(
        "Cannot " + verb + " " + address.path(type) + ": " + type.getTypeName() + " " + reason,
        cause);
  }

  /**
   * Whether values of a type at this address join the stream's shared columns for the type. A
   * recursive type would otherwise get new columns at every level. The answer rests on the path
   * alone, so it is the same whatever the stream met earlier.
   */
  static boolean foldsBack(Address address, Codec codec) {
    if (codec.nature() == Codec.Nature.VALUE || codec.nature() == Codec.Nature.LEAF) {
      return false;
    }
    int depth = 0;
    int repeats = 0;
    for (Site site = address.holder(); site != null; site = site.address.holder()) {
      // Tuples and lists nest without being recursive, so one repeat proves nothing.
      repeats += site.codec.type() == codec.type() ? 1 : 0;
      if (repeats == 2 || !Collections.disjoint(site.codec.family(), codec.family())) {
        return true;
      }
      depth++;
      if (site.shared) {
        return depth > MAX_OWN_DEPTH_IN_RECURSION;
      }
    }
    return depth > MAX_OWN_DEPTH;
  }
}
