package dev.sheaf.property;

import static dev.sheaf.testing.RoundTrip.assertLargeSurvives;
import static dev.sheaf.testing.RoundTrip.assertStreamSurvives;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RandomGraphsTest {
  @ParameterizedTest(name = "cyclic: {0}")
  @ValueSource(booleans = {false, true})
  void aStreamOfUnlikeSmallGraphs(boolean cyclic) {
    assertStreamSurvives(
        IntStream.range(0, 1_500)
            .mapToObj(seed -> RandomGraph.generate(new Random(seed), 1 + seed % 30, cyclic))
            .toList());
  }

  @ParameterizedTest(name = "cyclic: {0}")
  @ValueSource(booleans = {false, true})
  void largerGraphsAloneAndOnTheWorkList(boolean cyclic) {
    for (int seed = 0; seed < 60; seed++) {
      try {
        assertLargeSurvives(RandomGraph.generate(new Random(seed), 10 + seed * seed / 2, cyclic));
      } catch (AssertionError e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
    }
  }
}
