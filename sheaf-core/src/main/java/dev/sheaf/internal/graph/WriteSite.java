package dev.sheaf.internal.graph;

import dev.sheaf.internal.frame.BytesSink;
import dev.sheaf.internal.frame.DoubleSink;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.Sink;
import dev.sheaf.internal.frame.StringSink;
import dev.sheaf.internal.plan.Plan;

/** Gives a codec its columns at one place of one stream. */
public final class WriteSite extends Site {
  private final Encoder encoder;

  WriteSite(Encoder encoder, Address address, Codec codec, boolean shared) {
    super(address, codec, shared, "write");
    this.encoder = encoder;
  }

  public Encoder encoder() {
    return encoder;
  }

  /** Whether its values are whole records. */
  public boolean isRoot() {
    return address.holder() == null;
  }

  /** Changes whenever a frame ends. */
  public long frameNumber() {
    return encoder.frame.number();
  }

  ValueWriter newWriter() {
    ValueWriter writer = codec.writer(this);
    return encoder.observer == null ? writer : encoder.observer.watch(this, writer);
  }

  /** Says which field a new column of this site holds, and returns the column. */
  public Sink holding(Plan.Field field, Sink column) {
    if (encoder.observer != null) {
      encoder.observer.noteField(this, field, column);
    }
    return column;
  }

  /** Adds a note to this type in an object file's outline. */
  public void note(byte[] note) {
    if (encoder.observer != null) {
      encoder.observer.noteText(this, note);
    }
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
}
