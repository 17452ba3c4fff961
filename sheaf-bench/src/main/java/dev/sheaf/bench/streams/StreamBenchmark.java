package dev.sheaf.bench.streams;

import dev.sheaf.bench.peers.Peer;
import dev.sheaf.bench.shapes.RecordShape;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.serializer.Serializer;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * One peer on all shapes in one JVM, as an executor meets them.
 *
 * <p>A fork per shape would give each shape a type profile of its own. Here the iterations take
 * turns instead: write the first shape, read it, write the second, and so on round. JMH's own
 * summary therefore means nothing; {@link StreamRun} sorts the iterations out again.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up methods.
public class StreamBenchmark {
  @Param("SHEAF")
  public Peer peer;

  /** Names of shapes, with commas between them. */
  @Param("LINEITEM")
  public String shapes;

  /** The length of a generated shape's stream. */
  @Param("65536")
  public int records;

  private final List<ShapeStreams> streams = new ArrayList<>();
  private int iteration;
  private ShapeStreams current;
  private boolean writing;
  private Object[] batch;

  /** Carries the current shape's sizes out of the fork. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Sizes {
    public int batchSize;
    public double bytesPerRecord;
  }

  @Setup(Level.Trial)
  public void prepareStreams() {
    Serializer serializer = peer.serializer(RecordShape.CLASSES);
    for (String name : shapes.split(",", -1)) {
      streams.add(
          new ShapeStreams(RecordShape.valueOf(name).source(records), serializer, peer.codec()));
    }
  }

  @Setup(Level.Iteration)
  public void takeTurn() {
    current = streams.get(iteration / 2 % streams.size());
    writing = iteration % 2 == 0;
    iteration++;
  }

  /** A batch takes tens of microseconds or more, so JMH's clock calls around it do not show. */
  @Setup(Level.Invocation)
  public void buildBatch() {
    if (writing) {
      batch = current.nextBatch();
    }
  }

  @Benchmark
  public void batch(Sizes sizes, Blackhole blackhole) {
    if (writing) {
      current.write(batch);
    } else {
      current.read(blackhole::consume);
    }
    sizes.batchSize = current.batchSize();
    sizes.bytesPerRecord = current.bytesPerRecord();
  }
}
