package dev.sheaf.internal.graph;

/** Moves values of one type into the columns of one place. Belongs to one stream. */
public interface ValueWriter {
  void write(Object value);
}
