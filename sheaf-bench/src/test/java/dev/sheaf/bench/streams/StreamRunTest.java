package dev.sheaf.bench.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import java.util.List;
import org.junit.jupiter.api.Test;

class StreamRunTest {
  @Test
  void iterationsAreSortedBackIntoTheirShapes() throws Exception {
    List<StreamRun.Sample> samples =
        new StreamRun(
                List.of(RecordShape.PAIRS, RecordShape.DOUBLES), 1, 2, 10, List.of("-Xmx512m"))
            .measure(Peer.JAVA);

    assertThat(samples)
        .map(StreamRun.Sample::shape)
        .containsExactly(
            RecordShape.PAIRS, RecordShape.DOUBLES, RecordShape.PAIRS, RecordShape.DOUBLES);
    // The 32 random doubles of a record do not compress; a pair is far smaller.
    assertThat(samples)
        .map(sample -> sample.bytes() > 32 * Double.BYTES)
        .containsExactly(false, true, false, true);
  }
}
