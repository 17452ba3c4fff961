package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One type at one place of a record. It knows the path there, for error messages. */
public abstract class Site implements ErrorContext {
  private static final int MAX_OWN_DEPTH = 12;
  private static final int MAX_OWN_DEPTH_IN_RECURSION = 3;

  /** The sum of {@link Codec#openness} at which a path is taken to run through a tree. */
  private static final int MAX_OPENNESS = 4;

  /** A place's name: the site that holds it, or none for a root, and the step from there. */
  public record Address(@Nullable Site holder, String step) {
    public static final Address ROOT = new Address(null, "");

    /** Whether this is the root, or a stand-in for it. */
    public boolean isRoot() {
      return holder == null || (step.isEmpty() && holder.address.isRoot());
    }

    /** The path to a value of this class, such as {@code Order.items[].payload}. */
    String path(Class<?> type) {
      Deque<String> steps = new ArrayDeque<>();
      for (Address at = this; at.holder != null; at = at.holder.address) {
        steps.addFirst(at.step);
        type = at.holder.codec.type();
      }
      return FieldPaths.join(FieldPaths.shortName(type), List.copyOf(steps));
    }
  }

  public final Address address;
  public final Codec codec;
  public final boolean shared;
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

  public static SheafException failure(
      String verb, Address address, Class<?> type, String reason, @Nullable Throwable cause) {
    return new SheafException(
        "Cannot " + verb + " " + address.path(type) + ": " + type.getTypeName() + " " + reason,
        cause);
  }

  /**
   * Whether values of a type at this address join the stream's shared columns for the type. A
   * recursive type would otherwise get new columns at every level. The answer rests on the path
   * alone, so it is the same whatever an earlier stream has left in the encoder.
   *
   * @param crowded whether the stream has too many columns, so that any sign of a tree is enough
   */
  public static boolean foldsBack(Address address, Codec codec, boolean crowded) {
    if (codec.nature() == Codec.Nature.VALUE || codec.nature() == Codec.Nature.LEAF) {
      return false;
    }
    int depth = 0;
    int repeats = 0;
    int openness = 0;
    boolean declared = false;
    for (Address at = address; at.holder != null; at = at.holder.address) {
      Site site = at.holder;
      // Tuples and lists nest without being recursive, so one repeat proves nothing.
      repeats += site.codec.type() == codec.type() ? 1 : 0;
      if (repeats == 2 || isKin(site.codec, codec)) {
        return true;
      }
      int step = site.codec.openness(at.step);
      // A collection above a field of a declared class is part of a schema, and not of a tree.
      declared |= step == 0 && site.codec.nature() == Codec.Nature.OBJECT;
      openness += step == 1 && declared ? 0 : step > 0 && site.shared ? MAX_OPENNESS : step;
      if (crowded
          ? openness > 0 && (codec.isOpen() || codec.type().isArray())
          : openness >= MAX_OPENNESS && codec.isOpen()) {
        return true;
      }
      depth++;
      if (site.shared) {
        return depth > MAX_OWN_DEPTH_IN_RECURSION;
      }
    }
    return depth > MAX_OWN_DEPTH;
  }

  private static boolean isKin(Codec holder, Codec part) {
    for (Class<?> type : holder.family()) {
      if (type.isAssignableFrom(part.type())) {
        return true;
      }
    }
    return false;
  }
}
