package dev.sheaf.cli.terminal;

import dev.sheaf.tune.internal.Display;
import java.io.PrintWriter;

/** One line of a terminal that is written over, and erased on closing. Elsewhere it is silent. */
public final class StatusLine implements AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean terminal;
  private String shown = "";

  /** Only the launcher can tell whether standard error is a terminal. */
  public StatusLine(PrintWriter err) {
    this(err, Boolean.getBoolean("sheaf.terminal"));
  }

  public StatusLine(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  public void show(String text) {
    if (terminal && !text.equals(shown)) {
      shown = text;
      err.print(ERASE_LINE + Display.printable(text));
      err.flush();
    }
  }

  @Override
  public void close() {
    show("");
  }
}
