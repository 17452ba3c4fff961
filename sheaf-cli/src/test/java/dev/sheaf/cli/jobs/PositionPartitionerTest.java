package dev.sheaf.cli.jobs;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PositionPartitionerTest {
  @Test
  void aPartitionMeetsEveryRecordBeforeAnyRepeats() {
    int period = 1_600;
    PositionPartitioner partitioner = new PositionPartitioner(16, period);

    assertThat(
            IntStream.range(0, 16 * period)
                .boxed()
                .collect(groupingBy(partitioner::getPartition))
                .values())
        .hasSize(16)
        .allSatisfy(
            positions ->
                assertThat(positions).map(p -> p % period).hasSize(period).doesNotHaveDuplicates());
  }
}
