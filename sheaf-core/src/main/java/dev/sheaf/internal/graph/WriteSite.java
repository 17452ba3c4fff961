package dev.sheaf.internal.graph;

import dev.sheaf.internal.frame.BytesSink;
import dev.sheaf.internal.frame.DoubleSink;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.StringSink;
import java.util.Collections;

/** Gives a codec its columns at one place of one stream. */
public final class WriteSite extends Site {
  private static final int MAX_OWN_DEPTH = 12;
  private static final int MAX_OWN_DEPTH_IN_RECURSION = 3;

  private final Encoder encoder;
  private final boolean shared;

  WriteSite(Encoder encoder, Address address, Codec codec, boolean shared) {
    super(address, codec, "write");
    this.encoder = encoder;
    this.shared = shared;
  }

  public Encoder encoder() {
    return encoder;
  }

  /** Changes whenever a frame ends. */
  public long frameNumber() {
    return encoder.frame.number();
  }

  public LongSink longs() {
    return new LongSink(encoder.frame);
  }

  public DoubleSink doubles() {
    return new DoubleSink(encoder.frame);
  }

  public StringSink strings() {
    return new StringSink(encoder.frame);
  }

  public BytesSink bytes() {
    return new BytesSink(encoder.frame);
  }

  /** A place for values of any class. The step leads there in a path, as {@code ".name"} does. */
  public WritePlace place(String step) {
    return new WritePlace(encoder, new Address(this, step));
  }

  /**
   * Whether values of a type at this address join the stream's shared columns for the type. A
   * recursive type would otherwise get new columns at every level. The answer rests on the path
   * alone, so it is the same whatever the stream met earlier.
   */
  static boolean foldsBack(Address address, Codec codec) {
    if (codec.nature() == Codec.Nature.VALUE || codec.nature() == Codec.Nature.LEAF) {
      return false;
    }
    int depth = 0;
    int repeats = 0;
    for (Site at = address.holder(); at instanceof WriteSite site; at = at.address.holder()) {
      // Tuples and lists nest without being recursive, so one repeat proves nothing.
      repeats += site.codec.type() == codec.type() ? 1 : 0;
      if (repeats == 2 || !Collections.disjoint(site.codec.family(), codec.family())) {
        return true;
      }
      depth++;
      if (site.shared) {
        return depth > MAX_OWN_DEPTH_IN_RECURSION;
      }
    }
    return depth > MAX_OWN_DEPTH;
  }
}
