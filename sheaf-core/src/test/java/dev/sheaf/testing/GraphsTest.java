package dev.sheaf.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.Vector;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Most of the suite leans on the comparison, so it must be seen to fail. */
class GraphsTest {
  @SuppressWarnings("JdkObsolete")
  static Stream<Arguments> differences() {
    Box shared = new Box(1);
    List<Integer> key = new ArrayList<>();
    Set<Object> stale = new HashSet<>(Set.of(key));
    key.add(1);
    double otherNan = Double.longBitsToDouble(0x7ff8000000000001L);
    return Stream.of(
        arguments(new Box(1), new Box(1L), "the class differs"),
        arguments(new ArrayList<>(), new Vector<>(), "the class differs"),
        arguments(List.of(), Set.of(), "the class differs"),
        arguments(new Box(""), new Box(null), "only one is null"),
        arguments(Double.NaN, otherNan, "the value differs"),
        arguments(new double[] {Double.NaN}, new double[] {otherNan}, "elements differ"),
        arguments(new BigDecimal("1.0"), new BigDecimal("1.00"), "the value differs"),
        arguments(new LinkedHashSet<>(List.of(1, 2)), new LinkedHashSet<>(List.of(2, 1)), "value"),
        arguments(List.of(1), List.of(1, 2), "1 parts became 2"),
        arguments(List.of(shared, shared), List.of(new Box(1), new Box(1)), "became two"),
        arguments(List.of(new Box(1), new Box(1)), List.of(shared, shared), "became one"),
        arguments(new HashSet<>(Set.of(key)), stale, "a lookup misses"));
  }

  @ParameterizedTest
  @MethodSource("differences")
  void noticesADifference(Object original, Object copy, String problem) {
    assertThatThrownBy(() -> Graphs.assertIsomorphic(original, copy))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(problem);
  }
}
