package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** Reads an object's columns from its description alone. */
public final class StoredLayers {
  private StoredLayers() {}

  /** A reader that passes over one object, and returns null. */
  public static ValueReader skipper(List<Plan.Layer> layers, ReadSite site) {
    List<Script.Reader> scripts =
        layers.stream().map(layer -> new Script.Reader(layer, field -> false, site)).toList();
    return ValueReader.of(
        () -> {
          scripts.forEach(script -> script.readInto(new ArrayList<>()));
          return null;
        },
        Script.Reader.skipper(scripts));
  }
}
