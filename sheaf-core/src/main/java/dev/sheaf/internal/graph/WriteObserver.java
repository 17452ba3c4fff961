package dev.sheaf.internal.graph;

import dev.sheaf.internal.frame.Sink;
import dev.sheaf.internal.plan.Plan;

/** Is told of the types and columns of an {@link Encoder} as they are created. */
public interface WriteObserver {
  /** A place has met a type for the first time. */
  void noteType(Site.Address address, Codec codec, boolean shared);

  /** A codec has something to tell readers that lack the site's class. */
  void noteText(Site site, byte[] note);

  /** A new column holds one of the site's fields. */
  void noteField(Site site, Plan.Field field, Sink column);

  /** Returns the writer to use in place of a site's own. */
  ValueWriter watch(Site site, ValueWriter writer);
}
