package dev.sheaf.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.Sheaf;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bytes depend on the stream's own values: not on earlier streams, and not on other threads. */
class DeterminismTest {
  @ParameterizedTest(name = "brief: {0}")
  @ValueSource(booleans = {false, true})
  void whateverTheSheafWroteBefore(boolean brief) {
    Sheaf used = Streams.trusting(brief);
    for (int count : new int[] {1, 5, 300, 6_000}) {
      byte[] expected = Streams.write(Streams.trusting(brief), Sale.range(0, count));
      byte[] alone = Streams.trusting(brief).serialize(Sale.numbered(count));
      for (List<?> history : histories()) {
        Streams.write(used, history);
        used.serialize(history.get(0));
        assertThat(Streams.write(used, Sale.range(0, count))).isEqualTo(expected);
        assertThat(used.serialize(Sale.numbered(count))).isEqualTo(alone);
      }
    }
  }

  /** Streams that leave other classes, spent dictionaries and grown buffers behind. */
  private static List<List<?>> histories() {
    Random random = new Random(1);
    return List.of(
        random
            .longs(3_000)
            .mapToObj(n -> new Sale(n, "\u20ac" + n, n / 3.0, List.of(new Box(n), 1.5)))
            .toList(),
        List.of(new Sale(1, null, 0, null), new Box(1), "text"),
        List.of(new Sale(1, "x".repeat(700_000), 0, new ArrayList<>(Sale.range(0, 5_000)))));
  }

  @Test
  void whetherEqualStringsAreOneObjectOrMany() {
    List<String> fresh = IntStream.range(0, 3_000).mapToObj(i -> "mode " + i * i % 41).toList();
    Sheaf sheaf = Streams.trusting();
    assertThat(Streams.write(sheaf, fresh.stream().map(String::intern).toList()))
        .isEqualTo(Streams.write(sheaf, fresh));
  }

  /** Used nowhere else, so that the threads race to its first use. */
  record Parcel(int number, Object content, Parcel inner) {}

  @Test
  void whenOneSheafServesManyThreads() throws Exception {
    int threads = 8;
    Sheaf sheaf = Streams.trusting();
    CyclicBarrier start = new CyclicBarrier(threads);
    List<Callable<byte[]>> tasks = new ArrayList<>();
    for (int thread = 0; thread < threads; thread++) {
      List<Parcel> parcels = parcels(thread);
      tasks.add(
          () -> {
            start.await(1, TimeUnit.MINUTES);
            for (Parcel parcel : parcels) {
              assertThat(sheaf.deserialize(sheaf.serialize(parcel), Parcel.class))
                  .isEqualTo(parcel);
            }
            for (int flushEvery = 1; flushEvery < 1_000; flushEvery *= 3) {
              assertThat(Streams.read(sheaf, Streams.write(sheaf, parcels, flushEvery)))
                  .isEqualTo(parcels);
            }
            return Streams.write(sheaf, parcels);
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Future<byte[]>> results = pool.invokeAll(tasks);
      for (int thread = 0; thread < threads; thread++) {
        assertThat(results.get(thread).get())
            .isEqualTo(Streams.write(Streams.trusting(), parcels(thread)));
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static List<Parcel> parcels(int thread) {
    List<Object> contents =
        List.of("text", 1L, Sale.numbered(thread), List.of(thread), TimeUnit.DAYS);
    return IntStream.range(0, 500)
        .mapToObj(
            i ->
                new Parcel(
                    i, contents.get((thread + i / 100) % 5), new Parcel(thread, "t" + i, null)))
        .toList();
  }
}
