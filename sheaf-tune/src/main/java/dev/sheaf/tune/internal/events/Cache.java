package dev.sheaf.tune.internal.events;

/**
 * An RDD that is kept in memory.
 *
 * @param objects whether it is held as objects, not as bytes
 * @param overflowsToDisk whether blocks that do not fit are written out, and not computed again
 */
public record Cache(int rdd, boolean objects, boolean overflowsToDisk) {
  public String form() {
    return objects ? "deserialized" : "serialized";
  }
}
