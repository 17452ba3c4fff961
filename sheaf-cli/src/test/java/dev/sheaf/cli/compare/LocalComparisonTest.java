package dev.sheaf.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.TimedJob;
import dev.sheaf.cli.records.RecordSource;
import dev.sheaf.cli.terminal.StatusLine;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalComparisonTest {
  @TempDir Path scratch;

  /** Comes back different from Java serialization, which runs its hook, but not from Kryo. */
  static final class Counter implements Serializable {
    final int value;

    Counter(int value) {
      this.value = value;
    }

    private Object readResolve() {
      return new Counter(value == 7 ? 8 : value);
    }
  }

  @Test
  void oneChangedRecordIsNoticed() {
    List<Result> results = compare(List.of(Contender.JAVA, Contender.KRYO), 1);

    assertThat(results).map(Result::sameData).containsExactly(false, true, false, true);
  }

  @Test
  void repeatsDoNotChangeTheBytes() {
    List<Long> once = compare(List.of(Contender.KRYO), 1).stream().map(Result::bytes).toList();

    assertThat(once).allMatch(bytes -> bytes > 0);
    assertThat(compare(List.of(Contender.KRYO), 20)).map(Result::bytes).isEqualTo(once);
  }

  private List<Result> compare(List<Contender> contenders, int repeats) {
    return new LocalComparison(
            contenders, List.of(TimedJob.shuffle(4), TimedJob.cache()), 1, scratch)
        .run(
            new RecordSource(500, Counter::new),
            repeats,
            new StepCounter(new StatusLine(new PrintWriter(new StringWriter())), 1));
  }
}
