package dev.sheaf.internal.graph;

import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.plan.Plan;

/** Is told of the columns of a {@link Decoder} as they are created. */
public interface ReadObserver {
  /** A site has a new column, which is not a place. */
  void noteColumn(Site site, Source column);

  /** The column or place that the site created last holds this field. */
  void noteField(Site site, Plan.Field field, Source column);
}
