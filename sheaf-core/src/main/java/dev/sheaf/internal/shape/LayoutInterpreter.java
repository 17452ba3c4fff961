package dev.sheaf.internal.shape;

import java.util.List;

/** Follows a layout at one site of one stream, and owns the columns that generated code shares. */
interface LayoutInterpreter {
  TypeLayout layout();

  /**
   * The column or place of each field; of a container, its entry's places and then the others. A
   * copier has null for a field that needs none.
   */
  List<?> columns();
}
