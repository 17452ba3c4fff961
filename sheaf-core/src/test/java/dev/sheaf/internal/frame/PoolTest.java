package dev.sheaf.internal.frame;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PoolTest {
  /** Enough for a thread to own an item. */
  private static final int MANY = 20_000;

  static final class Counter extends Pool.Item {
    final AtomicInteger borrowers = new AtomicInteger();

    void giveBack() {
      release();
    }
  }

  @Test
  void aThreadKeepsItsItemAndGetsAnotherWhileThatIsLent() {
    Pool<Counter> pool = new Pool<>(Counter::new);
    Counter own = pool.borrow();
    for (int i = 0; i < MANY; i++) {
      own.giveBack();
      assertThat(pool.borrow()).isSameAs(own);
    }
    assertThat(pool.borrow()).isNotSameAs(own);

    CompletableFuture.runAsync(own::giveBack).join();
    assertThat(pool.borrow()).isSameAs(own);
  }

  @Test
  void threadsThatShareASlotNeverHoldOneItemAtOnce() throws InterruptedException {
    Pool<Counter> pool = new Pool<>(Counter::new);
    AtomicInteger clashes = new AtomicInteger();
    Runnable borrowOften =
        () -> {
          for (int i = 0; i < 25 * MANY; i++) {
            Counter item = pool.borrow();
            clashes.addAndGet(item.borrowers.getAndIncrement());
            item.borrowers.decrementAndGet();
            item.giveBack();
          }
        };
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      threads.add(
          new Thread(borrowOften) {
            @Override
            @SuppressWarnings("deprecation")
            public long getId() {
              return 7;
            }
          });
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    assertThat(clashes).hasValue(0);
  }
}
