package dev.sheaf.cli.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.terminal.StatusLine;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  @Test
  void showsProgressOnlyOnATerminalAndOnlyWhenSlow() {
    for (boolean terminal : List.of(true, false)) {
      StringWriter shown = new StringWriter();
      AtomicLong nanos = new AtomicLong();
      try (StatusLine status = new StatusLine(new PrintWriter(shown), terminal)) {
        ProgressLine line = new ProgressLine(status, nanos::get);
        line.update(1 << 20, 8 << 20);
        nanos.set(1_000_000_000);
        line.update(2 << 20, 8 << 20);
      }
      assertThat(shown.toString())
          .isEqualTo(terminal ? "\r\033[KReading logs: 2 of 8 MB (25%)\r\033[K" : "");
    }
  }
}
