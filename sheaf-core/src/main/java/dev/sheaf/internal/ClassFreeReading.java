package dev.sheaf.internal;

import dev.sheaf.internal.codec.ClassFreeCatalog;
import dev.sheaf.internal.graph.Decoder;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject;
import java.io.InputStream;
import java.util.Set;

/**
 * Reads streams into {@link StoredObject}s, one stream at a time, and collects their class
 * descriptions.
 */
public final class ClassFreeReading {
  private final ClassFreeCatalog catalog = new ClassFreeCatalog();
  private final Decoder decoder = new Decoder(catalog);

  public OpenReader open(InputStream in) {
    return new OpenReader(decoder.open(in, catalog), in);
  }

  /** The classes that the streams so far have described. */
  public Set<Plan> plans() {
    return catalog.plans();
  }

  /** Starts measuring the size of each column. Call this before opening any stream. */
  public ColumnSizes columnSizes() {
    return new ColumnSizes(decoder);
  }
}
