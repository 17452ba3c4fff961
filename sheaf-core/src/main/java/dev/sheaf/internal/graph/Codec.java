package dev.sheaf.internal.graph;

import dev.sheaf.internal.plan.Description;
import dev.sheaf.internal.plan.Plan;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says how one type is stored. Immutable and shared; its writers and readers hold the state. */
public abstract class Codec {
  /**
   * Whether a type has identity and holds other objects, which decides how much tracking its values
   * need.
   */
  public enum Nature {
    /** Its identity means nothing, and it holds no place. */
    VALUE,
    /** It can be shared, and holds no place. */
    LEAF,
    /** It can be shared, and holds places. */
    OBJECT,
    /** An object that is deferred only as a last resort, so that it stays with its owner. */
    CONTAINER;

    public boolean holdsPlaces() {
      return this == OBJECT || this == CONTAINER;
    }
  }

  private static final int DESCRIBED = -1;

  private final Class<?> type;
  private final Nature nature;
  private final int number;
  private final @Nullable Plan plan;
  private final byte[] full;
  private final byte[] brief;

  /** A type that the format knows by number. */
  protected Codec(Class<?> type, Nature nature, int number) {
    this.type = type;
    this.nature = nature;
    this.number = number;
    this.plan = null;
    this.full = new byte[0];
    this.brief = full;
  }

  /** A type that each frame describes. */
  protected Codec(Class<?> type, Nature nature, Plan plan) {
    this.type = type;
    this.nature = nature;
    this.number = DESCRIBED;
    this.plan = plan;
    this.full = Description.full(plan);
    this.brief = Description.brief(plan);
  }

  public abstract ValueWriter writer(WriteSite site);

  public abstract ValueReader reader(ReadSite site);

  /** Never asked of a {@link Nature#VALUE}, which is its own copy. */
  public ValueCopier copier(CopySite site) {
    return value -> value;
  }

  /**
   * Fixes a value's own state as it is now, and passes its parts on to the captures. The result
   * gives what this codec's writer and copier then get in place of the value. A codec with places
   * must override this.
   */
  public Supplier<Object> capture(Object value, Captures captures, ErrorContext site) {
    Object copy = nature == Nature.LEAF ? captures.copyOfLeaf(value) : value;
    return () -> copy;
  }

  /** A codec that reads what was stored under another plan of the same form. */
  public Codec evolvedFrom(Plan stored) {
    return this;
  }

  /**
   * Whether each object that is read has in this field just what its one column holds, or null if
   * the plan has no such field. A scan can then decide by the column.
   */
  public boolean keepsField(String name) {
    return false;
  }

  /**
   * Whether writing runs none of the application's code, which could change an object that the
   * record has already met.
   */
  public boolean isInert() {
    return false;
  }

  /**
   * This type and its supertypes, of those that are the application's. Objects that share one may
   * nest without end.
   */
  protected Set<Class<?>> family() {
    return Set.of();
  }

  /**
   * How strongly the place at a step suggests a tree: 0 if it cannot hold this type again, 1 for
   * the contents of a library's collection or tuple, which mostly have one class, and otherwise 2.
   */
  protected int openness(String step) {
    return isOpen() && !step.isEmpty() ? 1 : 0;
  }

  /** Whether any place has {@link #openness}. An array counts as part of what holds it. */
  protected boolean isOpen() {
    return nature == Nature.CONTAINER && !type.isArray();
  }

  /** Whether a stream gives the full description even where it describes others in brief. */
  protected boolean isDescribedInFull() {
    return false;
  }

  /** What tells described types apart within a stream. Codecs with the same key are one type. */
  protected Object typeKey() {
    return type;
  }

  public final Class<?> type() {
    return type;
  }

  public final Nature nature() {
    return nature;
  }

  /** The format's number for a type that has no plan. */
  public final int number() {
    return number;
  }

  public final @Nullable Plan plan() {
    return plan;
  }

  final byte[] description(boolean inBrief) {
    return inBrief ? brief : full;
  }
}
