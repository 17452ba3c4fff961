package dev.sheaf.testing;

/** Lets {@link Graphs} pair up members of a hash table that are hashed by identity. */
public interface Identified {
  /** Unique within one graph. */
  int id();
}
