package dev.sheaf.stream;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.SheafException;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Streams;
import java.io.FileOutputStream;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only means something in this process is refused, with the path that leads to it. */
class LiveResourcesTest {
  record Order(int id, List<Item> items) {}

  record Item(String name, Object payload) {}

  static class Worker extends Thread {
    int progress;
  }

  @Test
  void threadsAndLoaders() {
    assertRefused(Thread.currentThread());
    assertRefused(new Worker());
    assertRefused(getClass().getClassLoader());
    assertRefused(new ClassLoader() {});
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      assertRefused(pool);
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void filesSocketsAndNativeMemory(@TempDir Path directory) throws Exception {
    Deflater deflater = new Deflater();
    try (var stream = new FileOutputStream(directory.resolve("a").toFile());
        var file = new RandomAccessFile(directory.resolve("b").toFile(), "rw");
        var unconnected = new Socket()) {
      for (Object resource :
          List.of(stream, stream.getFD(), file, file.getChannel(), unconnected, deflater)) {
        assertRefused(resource);
      }
    } finally {
      deflater.end();
    }
  }

  @Test
  void aLambdaThatIsNotSerializable() {
    assertRefused((Runnable) () -> {});
  }

  @Test
  void thePathEndsAtTheRightFieldOfADeepGraph() {
    Object chain = new Item("last", Thread.currentThread());
    for (int i = 0; i < 300; i++) {
      chain = new Box(chain);
    }
    Object root = chain;
    assertThatThrownBy(() -> Streams.trusting().serialize(root))
        .isInstanceOf(SheafException.class)
        .hasMessageContainingAll("Box.value", ".payload", "Thread");
  }

  static class Service {
    final Thread owner = Thread.currentThread();
  }

  static class Job extends Service implements Serializable {
    int attempts;
  }

  @Test
  void aPlainParentThatHoldsOneIsRebuiltByItsConstructor() {
    Job job = new Job();
    job.attempts = 3;
    assertCopies(
        job,
        copy -> {
          assertThat(copy.attempts).isEqualTo(3);
          assertThat(copy.owner).isNotNull();
        });
  }

  static class Pooled {
    List<Object> threads = new ArrayList<>(List.of(Thread.currentThread()));
    List<String> names = new ArrayList<>();
  }

  static class PooledJob extends Pooled implements Serializable {}

  @Test
  void onlyTheParentsFieldsThatReachOneAreRebuilt() {
    PooledJob job = new PooledJob();
    job.threads.add("dropped with its list");
    job.names.add("kept");
    assertCopies(
        job,
        copy -> {
          assertThat(copy.threads).containsExactly(Thread.currentThread());
          assertThat(copy.names).containsExactly("kept");
        });
  }

  static class Runner extends Thread implements Serializable {
    int laps;
  }

  @Test
  void aParentThatIsOneIsRebuiltByItsConstructor() {
    Runner runner = new Runner();
    runner.laps = 2;
    assertCopies(runner, copy -> assertThat(copy.laps).isEqualTo(2));
  }

  @Test
  void withoutASerializableHeirNothingIsLeftOut() {
    assertThatThrownBy(() -> Streams.trusting().serialize(new Service()))
        .hasMessageContaining("Service.owner");
  }

  private static void assertRefused(Object resource) {
    Order order = new Order(1, List.of(new Item("fine", 1), new Item("live", resource)));
    assertThatThrownBy(() -> Streams.trusting().serialize(order), "%s", resource.getClass())
        .isInstanceOf(SheafException.class)
        .hasMessageContaining("Order.items[].payload");
  }
}
