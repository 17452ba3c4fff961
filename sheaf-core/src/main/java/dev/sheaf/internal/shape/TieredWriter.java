package dev.sheaf.internal.shape;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.RowWriter;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes one type at one site: through its interpreter while cold, then through generated code. */
final class TieredWriter extends ValueWriter {
  /** An estimate of the calls in a frame. It only sets how often better code is looked for. */
  private static final int CALLS_PER_FRAME = 512;

  final LayoutInterpreter interpreter;
  private final Encoder encoder;
  private final Tier<ValueWriter> tier;

  /** Null unless the site is a root whose records can be taken back and written again. */
  private final @Nullable Tier<RowWriter> rowTier;

  TieredWriter(ValueWriter general, WriteSite site) {
    interpreter = (LayoutInterpreter) general;
    encoder = site.encoder();
    tier = new Tier<>(Mode.WRITE, interpreter, general, site);
    rowTier =
        site.isRoot() && interpreter.layout().inert
            ? new Tier<>(Mode.WRITE_ROW, interpreter, null, site)
            : null;
  }

  @Override
  @SuppressWarnings("NullAway") // This tier starts with the interpreter.
  public void write(Object value) {
    if (rowTier == null || !encoder.frame().row.isOpen() || !writeRow(rowTier.code(), value)) {
      tier.code().write(value);
    }
  }

  @Override
  public ValueWriter forFrame() {
    return Objects.requireNonNullElse(tier.generatedFor(CALLS_PER_FRAME), this);
  }

  @Override
  public @Nullable RowWriter forRows(Codec codec) {
    return rowTier == null ? null : rowTier.generatedFor(0);
  }

  private boolean writeRow(@Nullable RowWriter code, Object record) {
    return code != null && encoder.attemptRow(code, record);
  }
}
