package dev.sheaf.internal.graph;

import dev.sheaf.internal.frame.BytesSource;
import dev.sheaf.internal.frame.DoubleSource;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.StringSource;

/** Gives a codec its columns at one place of one stream. The mirror of {@link WriteSite}. */
public final class ReadSite extends BuildSite {
  private final Decoder decoder;

  ReadSite(Decoder decoder, Address address, Codec codec) {
    super(decoder.links, address, codec, false, "read");
    this.decoder = decoder;
  }

  public Decoder decoder() {
    return decoder;
  }

  public LongSource longs() {
    return new LongSource(decoder.frame);
  }

  public DoubleSource doubles() {
    return new DoubleSource(decoder.frame);
  }

  public StringSource strings() {
    return new StringSource(decoder.frame);
  }

  public BytesSource bytes() {
    return new BytesSource(decoder.frame);
  }

  public ReadPlace place(String step) {
    return new ReadPlace(decoder, new Address(this, step));
  }

  @Override
  public void admit(Class<?> type) {
    decoder.finder().admit(type);
  }
}
