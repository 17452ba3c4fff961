package dev.sheaf.internal.graph;

import dev.sheaf.internal.frame.BytesSource;
import dev.sheaf.internal.frame.DoubleSource;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.plan.Plan;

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

  /** Says which field a new column of this site holds, and returns the column. */
  public Source holding(Plan.Field field, Source column) {
    if (decoder.survey != null) {
      decoder.survey.noteField(this, field, column);
    }
    return column;
  }

  private <S extends Source> S noted(S column) {
    if (decoder.survey != null) {
      decoder.survey.noteColumn(this, column);
    }
    return column;
  }

  public LongSource longs() {
    return noted(new LongSource(decoder.frame));
  }

  public DoubleSource doubles() {
    return noted(new DoubleSource(decoder.frame));
  }

  public StringSource strings() {
    return noted(new StringSource(decoder.frame));
  }

  public BytesSource bytes() {
    return noted(new BytesSource(decoder.frame));
  }

  public ReadPlace place(String step) {
    return new ReadPlace(decoder, new Address(this, step));
  }

  @Override
  public void admit(Class<?> type) {
    decoder.finder().admit(type);
  }

  /** Throws if the record asks for too much memory that no data stands behind. */
  public void beforeAllocatingSpare(int bytes) {
    if (bytes > 0) {
      decoder.allowance.chargeSpare(bytes);
      afterRecord(decoder.allowance::resetSpare, 0);
    }
  }
}
