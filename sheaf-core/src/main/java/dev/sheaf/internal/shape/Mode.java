package dev.sheaf.internal.shape;

import dev.sheaf.internal.graph.RowWriter;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;

/** What a generated class does. */
enum Mode {
  /** Writes to any frame. At a failed guard it leaves that one value to its place. */
  WRITE(ValueWriter.class),
  /** Writes a whole record to a row frame, or says at the first failed guard that it cannot. */
  WRITE_ROW(RowWriter.class),
  /** Reads from any frame. At a failed guard it leaves that one value to its place. */
  READ(ValueReader.class),
  /** The same from a row frame without links, whose values it takes without their columns. */
  READ_ROW(ValueReader.class),
  COPY(ValueCopier.class);

  /** What the class extends or implements. */
  final Class<?> role;

  Mode(Class<?> role) {
    this.role = role;
  }
}
