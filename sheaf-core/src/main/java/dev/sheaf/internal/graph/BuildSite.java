package dev.sheaf.internal.graph;

import org.jspecify.annotations.Nullable;

/** A site at which objects are made, from a stream or from other objects. */
public abstract class BuildSite extends Site {
  private final Links links;

  BuildSite(Links links, Address address, Codec codec, boolean shared, String verb) {
    super(address, codec, shared, verb);
    this.links = links;
  }

  /**
   * Whether {@link #assemble} could return a draft. If not, a caller may spare itself that call.
   */
  public final boolean mayHaveDrafts() {
    return links.hasDrafts();
  }

  /** Builds an object from its parts, or returns a draft of it while some of them are drafts. */
  public final @Nullable Object assemble(Assembly assembly, @Nullable Object[] parts) {
    if (links.hasDrafts() && Draft.isAmong(parts)) {
      return new Draft(assembly, parts);
    }
    return assembly.build(parts);
  }

  /** Runs a check once the record is whole; higher priorities first. */
  public final void afterRecord(Runnable check, int priority) {
    links.afterRecord(check, priority);
  }

  /** Throws unless the source of the data may choose to build this class. */
  public abstract void admit(Class<?> type);
}
