package dev.sheaf.internal.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The size column and places of the containers at one site, for a scan. */
public interface ContainerColumns {
  /** One place for elements, two for keys and values, or none. */
  List<ReadPlace> entryPlaces();

  /**
   * How many entries each of the frame's first containers has. Null if the type has no entries, or
   * if the parts of some array are cells.
   */
  long @Nullable [] entryCounts(int containers);
}
