package dev.sheaf.internal.graph;

import dev.sheaf.internal.cycle.LinkState;
import dev.sheaf.internal.identity.Aliases;
import java.util.function.Supplier;

/** Gives a codec its places for copying. The {@code copy} package implements it. */
public abstract class CopySite extends BuildSite {
  protected CopySite(LinkState links, Address address, Codec codec, boolean shared) {
    super(links, address, codec, shared, "copy");
  }

  /**
   * See {@link WriteSite#place}. An empty step leads to the object's stand-in, which even a shallow
   * copy copies.
   */
  public abstract CopyPlace place(String step);

  /** Whether the values of a class can stand in a copy as they are, and so need no place. */
  public abstract boolean isOwnCopy(Class<?> type);

  /** Says that the copier will never ask for a place. */
  public abstract void noteNoPlaces();

  /**
   * Has this site's place call generated code directly, in place of the copier that it was given.
   */
  public abstract void replaceCopier(ValueCopier generated);

  public abstract boolean isShallow();

  /** See {@link Encoder#enterHook}. */
  public abstract void enterHook();

  public abstract void leaveHook();

  public abstract Captures captures();

  /** See {@link Encoder#aliases}. */
  public abstract Aliases aliases(Supplier<Aliases> factory);

  @Override
  public final void admit(Class<?> type) {}
}
