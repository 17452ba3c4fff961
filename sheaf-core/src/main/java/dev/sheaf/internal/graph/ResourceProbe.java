package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import dev.sheaf.internal.plan.Plan;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds out whether a value holds a live resource, by writing it to a null stream. */
public final class ResourceProbe implements CodecCatalog {
  private final CodecCatalog catalog;
  private final Predicate<Object> isHeld;

  /** Classes whose instances hold no other object, and so can always be written. */
  private final Set<Class<?>> placeless = new HashSet<>();

  private @Nullable Encoder encoder;
  private boolean refused;

  /**
   * Takes a test for the objects that the record holds in any case. A value that leads back to one
   * of them, as a lambda does to its owner, is not followed through it.
   */
  public ResourceProbe(CodecCatalog catalog, Predicate<Object> isHeld) {
    this.isHeld = isHeld;
    this.catalog = catalog;
  }

  public boolean isRefused(Object value) {
    if (placeless.contains(value.getClass())) {
      return false;
    }
    if (encoder == null) {
      encoder = new Encoder(this, true).open(OutputStream.nullOutputStream());
    }
    try {
      refused = false;
      encoder.write(value, false);
      return false;
    } catch (SheafException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        refused |= cause instanceof Refusal refusal && refusal.live;
      }
      return refused; // Any other failure recurs in the real write, with the right path.
    }
  }

  @Override
  public Codec codecFor(Class<?> type) throws Refusal {
    try {
      Codec codec = catalog.codecFor(type);
      if (codec.nature() == Codec.Nature.VALUE || codec.nature() == Codec.Nature.LEAF) {
        placeless.add(type);
      }
      Plan plan = codec.plan();
      return plan != null && codec.nature() == Codec.Nature.OBJECT
          ? new UnlessHeld(codec, plan)
          : codec;
    } catch (Refusal refusal) {
      refused = refusal.live;
      throw refusal;
    }
  }

  @Override
  public Codec describedCodecFor(Class<?> type) throws Refusal {
    return catalog.describedCodecFor(type);
  }

  @Override
  public UnaryOperator<Object> newCopier() {
    return catalog.newCopier();
  }

  @Override
  public Codec numbered(int number) {
    return catalog.numbered(number);
  }

  private final class UnlessHeld extends Codec {
    private final Codec codec;

    UnlessHeld(Codec codec, Plan plan) {
      super(codec.type(), codec.nature(), plan);
      this.codec = codec;
    }

    @Override
    public ValueWriter writer(WriteSite site) {
      ValueWriter writer = codec.writer(site);
      return ValueWriter.of(
          value -> {
            if (!isHeld.test(value)) {
              writer.write(value);
            }
          });
    }

    @Override
    public ValueReader reader(ReadSite site) {
      throw new UnsupportedOperationException("What a probe writes is never read");
    }

    @Override
    public Supplier<Object> capture(Object value, Captures captures, ErrorContext site) {
      return codec.capture(value, captures, site);
    }

    @Override
    protected Set<Class<?>> family() {
      return codec.family();
    }
  }
}
