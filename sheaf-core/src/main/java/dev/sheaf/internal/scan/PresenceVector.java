package dev.sheaf.internal.scan;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.plan.Plan;
import java.util.Collection;
import java.util.Map;

/** Says only which rows have an object or a container at a path, and reads none of it. */
final class PresenceVector extends Vector {
  PresenceVector(int rowCount) {
    super(rowCount, new Reading(null, value -> value));
  }

  /**
   * Takes only types that are sure to be read as non-null. A hook, a custom codec or a wrapper may
   * yield null.
   */
  @Override
  boolean take(ReadSite site, Rows rows) {
    Codec codec = site.codec();
    Plan plan = codec.plan();
    if (plan == null) {
      return Collection.class.isAssignableFrom(codec.type())
          || Map.class.isAssignableFrom(codec.type())
          || codec.type().isArray();
    }
    return plan.form() == Plan.Form.ARRAY
        || plan.form() == Plan.Form.SCALA_COLLECTION
        || (!plan.layers().isEmpty()
            && keepsFirstField(site, plan.layers().get(plan.layers().size() - 1)));
  }

  private static boolean keepsFirstField(ReadSite site, Plan.Layer layer) {
    return !layer.fields().isEmpty() && site.kept(layer.fields().get(0).name()) != null;
  }

  @Override
  void put(int row, Object value) {}
}
