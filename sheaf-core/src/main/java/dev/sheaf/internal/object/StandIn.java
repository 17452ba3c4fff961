package dev.sheaf.internal.object;

/**
 * A part that Java serialization reported only after running its {@code writeReplace}. It takes the
 * original's place in the record; {@link StandInAliases} finds where else that original occurs.
 */
public final class StandIn {
  final Object value;
  final JavaStreams.Split holder;
  final int index;

  StandIn(Object value, JavaStreams.Split holder, int index) {
    this.value = value;
    this.holder = holder;
    this.index = index;
  }

  /** Whether the original is a mere value, whose identity means nothing. */
  boolean isOfValue() {
    return value.getClass().getName().startsWith("java.time.");
  }
}
