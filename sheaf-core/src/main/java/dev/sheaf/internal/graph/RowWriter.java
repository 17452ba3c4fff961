package dev.sheaf.internal.graph;

/** Generated code that writes whole records of one shape into a row frame. */
public abstract class RowWriter {
  /** Returns false as soon as the record turns out to need the general path. */
  public abstract boolean write(Object record);
}
