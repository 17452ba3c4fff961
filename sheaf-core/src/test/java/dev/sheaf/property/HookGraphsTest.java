package dev.sheaf.property;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.Sheaf;
import dev.sheaf.testing.Graphs;
import dev.sheaf.testing.JavaSerialization;
import dev.sheaf.testing.RoundTrip;
import dev.sheaf.testing.Streams;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class HookGraphsTest {
  private static final int SEEDS = Integer.getInteger("sheaf.seeds", 1_000);

  private final Sheaf sheaf = Streams.trusting();

  @Test
  void hooksRunInTheOrderThatJavaGives() throws Exception {
    for (int seed = 0; seed < SEEDS; seed++) {
      assertOrderOfJava(HookGraph.generate(new Random(seed), 2 + seed % 40, false), seed);
    }
  }

  @Test
  void hooksBelowTheWritersDepthKeepTheirTurn() throws Exception {
    for (int seed = 0; seed < SEEDS / 5; seed++) {
      Random random = new Random(seed);
      Object deep = HookGraph.generate(random, 2 + seed % 20, false);
      for (int depth = 90 + seed % 30; depth > 0; depth--) {
        deep = new Object[] {deep};
      }
      assertOrderOfJava(new Object[] {deep, HookGraph.generate(random, 5, false)}, seed);
    }
  }

  private void assertOrderOfJava(Object graph, int seed) throws Exception {
    List<String> expected = logOf(graph, () -> JavaSerialization.copy(graph));
    assertThat(logOf(graph, () -> RoundTrip.copy(graph))).as("seed " + seed).isEqualTo(expected);
    assertThat(logOf(graph, () -> sheaf.copy(graph))).as("seed " + seed).isEqualTo(expected);
  }

  @Test
  void graphsThatJavaBreaksSurviveToo() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Object graph =
          HookGraph.generate(new Random(seed), 2 + seed % 40 * (seed % 7 == 0 ? 30 : 1), true);
      try {
        Graphs.assertIsomorphic(graph, RoundTrip.copy(graph));
        Graphs.assertIsomorphic(graph, sheaf.copy(graph));
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
      HookGraph.LOG.remove();
    }
  }

  private static List<String> logOf(Object graph, Callable<Object> copy) throws Exception {
    HookGraph.LOG.remove();
    Graphs.assertIsomorphic(graph, copy.call());
    return HookGraph.LOG.get();
  }
}
