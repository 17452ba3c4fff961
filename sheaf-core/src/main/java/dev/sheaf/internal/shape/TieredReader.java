package dev.sheaf.internal.shape;

import dev.sheaf.internal.frame.FrameReader;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one type at one site: through its interpreter while cold, then through generated code. */
final class TieredReader extends ValueReader {
  final LayoutInterpreter interpreter;
  private final ValueReader general;
  private final FrameReader frame;
  private final Tier<ValueReader> tier;
  private final Tier<ValueReader> rowTier;

  TieredReader(ValueReader general, ReadSite site) {
    this.general = general;
    interpreter = (LayoutInterpreter) general;
    frame = site.decoder().frame();
    tier = new Tier<>(Mode.READ, interpreter, general, site);
    rowTier = new Tier<>(Mode.READ_ROW, interpreter, general, site);
  }

  @Override
  @SuppressWarnings("NullAway") // Both tiers start with the interpreter.
  public @Nullable Object read() {
    return (frame.isPlainRows() ? rowTier : tier).code().read();
  }

  @Override
  public void skip(int count) {
    general.skip(count);
  }

  @Override
  public ValueReader forRun(int count) {
    return Objects.requireNonNullElse(tier.generatedFor(count), this);
  }
}
