package dev.sheaf.bench.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import dev.sheaf.cli.records.Digest;
import dev.sheaf.cli.records.RecordSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ShapeStreamsTest {
  /** The other shapes are raced only against peers that need no registration. */
  static List<RecordShape> shapes() {
    return RecordShape.PLAIN;
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void everyPeerReadsBackWhatItWrote(RecordShape shape) {
    assumeTrue(shape.missingFile().isEmpty(), "../shared/data is absent");
    RecordSource source = shape.source(2_500);

    for (Peer peer : Peer.values()) {
      ShapeStreams streams = streams(peer, source);
      List<Object> batch = new ArrayList<>();
      streams.read(batch::add);

      assertThat(Digest.ofAll(batch.iterator()))
          .as("%s", peer)
          .isEqualTo(Digest.ofAll(streams.nextBatch()));
    }
  }

  @Test
  void aDifferenceStopsTheBenchmark() {
    AtomicInteger next = new AtomicInteger();
    RecordSource unstable = new RecordSource(10, index -> next.incrementAndGet());

    assertThatIllegalStateException()
        .isThrownBy(() -> streams(Peer.KRYO, unstable))
        .withMessageContaining("came back different");
  }

  private static ShapeStreams streams(Peer peer, RecordSource source) {
    return new ShapeStreams(source, peer.serializer(RecordShape.CLASSES), peer.codec());
  }
}
