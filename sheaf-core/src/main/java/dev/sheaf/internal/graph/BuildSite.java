package dev.sheaf.internal.graph;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.cycle.LinkState;
import org.jspecify.annotations.Nullable;

/** A site at which objects are made, from a stream or from other objects. */
public abstract class BuildSite extends Site {
  private final LinkState links;

  BuildSite(LinkState links, Address address, Codec codec, boolean shared, String verb) {
    super(address, codec, shared, verb);
    this.links = links;
  }

  /**
   * Whether {@link #assemble} could return a draft, or must limit hashing. If not, the caller may
   * build the object directly.
   */
  public final boolean needsAssembling() {
    return links.hasDrafts() || links.shares();
  }

  /** Builds an object from its parts, or returns a draft of it while some of them are drafts. */
  public final @Nullable Object assemble(Assembly assembly, @Nullable Object[] parts) {
    if (links.hasDrafts() && Draft.isAmong(parts)) {
      return new Draft(assembly, parts);
    }
    links.charge(assembly, parts);
    return assembly.build(parts);
  }

  /** To be called before the parts are read or copied for {@link #assembleInTurn}. */
  public final void beforeParts(Assembly assembly) {
    if (assembly.hooks() == Assembly.Hooks.AROUND_PARTS) {
      links.openHook();
    }
  }

  /**
   * Like {@link #assemble}, for an object whose hooks may have to wait for those of its holders.
   */
  public final @Nullable Object assembleInTurn(Assembly assembly, @Nullable Object[] parts) {
    return assembly.hooks() == Assembly.Hooks.NONE
        ? assemble(assembly, parts)
        : links.assembleInTurn(assembly, parts);
  }

  /**
   * Charges the read budget for hashing one key, where an assembly cannot list its {@link
   * Assembly#keys} in advance.
   */
  public final void beforeHashing(@Nullable Object key) {
    links.charge(key);
  }

  /** A draft of an object that is created only if the finished record reaches it. */
  public final Draft postpone(Assembly assembly) {
    links.expectDrafts();
    return new Draft(assembly, new Object[0]);
  }

  /** Runs a check once the record is whole; higher priorities first. */
  public final void afterRecord(Runnable check, int priority) {
    links.afterRecord(check, priority);
  }

  /** Throws unless the class is trusted. */
  public abstract void admit(Class<?> type);
}
