package dev.sheaf.internal.graph;

import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.graph.ReadPlace.Branch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types of a place's values in a frame that is being scanned. */
public final class ScannedPlace {
  /** For a place that has no value in the frame. */
  static final ScannedPlace EMPTY = new ScannedPlace(0, null, 0);

  final int count;

  /** By tag. The place adds each type as a record first uses it. */
  final @Nullable Branch[] types;

  private final long @Nullable [] tags;
  private final int[] tagCounts;

  ScannedPlace(int count, long @Nullable [] tags, int tagBound) {
    this.count = count;
    this.tags = tags;
    types = new Branch[tagBound];
    tagCounts = new int[tagBound];
  }

  /** The tag of each value, or null if all are zero. */
  public long @Nullable [] tags() {
    return tags;
  }

  /** By tag; null for a tag that no value has. */
  public List<@Nullable Branch> types() {
    return Arrays.asList(types);
  }

  /** The type of a tag that some value has. */
  public Branch type(int tag) {
    Branch type = types[tag];
    if (type == null) {
      throw new MalformedException("a record uses a type first that is not listed as doing so");
    }
    return type;
  }

  /** Passes over what one value or more hold, a type at a time. */
  void skip(int from, int to, Skipping skipping) {
    if (tags == null) {
      skipping.skip(type(0), to - from);
      return;
    }
    TagCounts.add(tags, from, to, tagCounts);
    for (int tag = 0; tag < tagCounts.length; tag++) {
      int tagged = tagCounts[tag];
      if (tagged > 0) {
        tagCounts[tag] = 0;
        skipping.skip(type(tag), tagged);
      }
    }
  }
}
