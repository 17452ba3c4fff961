package dev.sheaf.internal.shape;

import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;

/**
 * How one type is stored, as data: its columns and places, and how a value is taken apart and
 * built. Writing, reading, copying and skipping all follow from it, first through an {@link
 * LayoutInterpreter} and, where the type is hot, through generated code.
 */
public abstract sealed class TypeLayout permits FieldLayout, ContainerLayout {
  final Class<?> type;

  /** See {@link dev.sheaf.internal.graph.Codec#isInert}. */
  final boolean inert;

  final CodeCache.Usage usage = new CodeCache.Usage();

  TypeLayout(Class<?> type, boolean inert) {
    this.type = type;
    this.inert = inert;
  }

  public final Class<?> type() {
    return type;
  }

  /** Makes the type's columns at a site, and an interpreter that writes to them. */
  public abstract ValueWriter interpreter(WriteSite site);

  public abstract ValueReader interpreter(ReadSite site);

  public abstract ValueCopier copier(CopySite site);

  /** A writer that turns to generated code once it is hot. */
  public final ValueWriter writer(WriteSite site) {
    return new TieredWriter(interpreter(site), site);
  }

  public final ValueReader reader(ReadSite site) {
    return new TieredReader(interpreter(site), site);
  }
}
