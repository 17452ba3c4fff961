package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import dev.sheaf.internal.identity.ContentHash;
import dev.sheaf.internal.plan.Plan;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where a stream gets its codecs. */
public interface CodecCatalog extends ContentHash.Finder {
  /** The codec for values of exactly this class. */
  Codec codecFor(Class<?> type) throws Refusal;

  /** The codec that reads what was described under this class's name. */
  Codec describedCodecFor(Class<?> type) throws Refusal;

  /** The codec that reads a lambda which was described under this capturing class. */
  default Codec lambda(Class<?> capturing, Plan stored) {
    throw new UnsupportedOperationException("This catalog reads no lambdas");
  }

  /** The codec by which an earlier release wrote the class, if its rule has changed since. */
  default @Nullable Codec formerCodecFor(Class<?> type) throws Refusal {
    return null;
  }

  /** What to write in place of a record that has been refused, if anything. */
  default @Nullable Object substitute(Object record, SheafException refusal) {
    return null;
  }

  /** A codec that passes over a class that cannot be built, and throws if its values are needed. */
  default Codec skipping(Plan stored, SheafException refusal) {
    throw refusal;
  }

  /** The codec that the format knows by this number. */
  Codec numbered(int number);

  /** The codec that reads by a full description alone, or null to look for the class. */
  default @Nullable Codec withoutClass(Plan stored) {
    return null;
  }

  @Override
  default @Nullable ContentHash contentHash(Class<?> type, boolean stable) {
    return null;
  }

  /** A new function that copies values by these codecs, for one thread. */
  default UnaryOperator<Object> newCopier() {
    throw new UnsupportedOperationException("This catalog only reads");
  }

  /** The name to register, where strict registration bars a class; otherwise null. */
  default @Nullable String unlistedName(Class<?> type, Codec codec) {
    return null;
  }

  /** A class has no codec. The message completes a sentence whose subject is the class. */
  final class Refusal extends Exception {
    /** Whether the class is a live resource, as opposed to data that Sheaf cannot reach. */
    final boolean live;

    public Refusal(String reason) {
      this(reason, false);
    }

    private Refusal(String reason, boolean live) {
      super(reason, null, false, false);
      this.live = live;
    }

    public static Refusal ofLive(String reason) {
      return new Refusal(reason, true);
    }
  }
}
