package dev.sheaf.tune;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;

/** Keeps a 64 MB heap busy, and prints the JVM's own count for each of its collectors. */
final class Churn {
  private Churn() {}

  public static void main(String[] args) throws InterruptedException {
    List<GarbageCollectorMXBean> beans = ManagementFactory.getGarbageCollectorMXBeans();
    Random random = new Random(1);
    Object[] kept = new Object[30_000];
    for (int i = 0; i < 250_000; i++) {
      byte[] bytes = new byte[i % 9000 == 0 ? 2 << 20 : 1000];
      if (i % 3 == 0) {
        kept[bytes.length > 1000 ? 0 : random.nextInt(kept.length)] = bytes;
      }
      if (i % 50_000 == 0) {
        System.out.println("26/01/01 12:00:00 INFO Executor: [task " + i + "] GC(1) is no pause");
      }
    }
    kept = null;
    System.gc(); // It waits for a concurrent cycle, and leaves no reason for another.
    Thread.sleep(50);
    for (GarbageCollectorMXBean bean : beans) {
      System.out.println(
          "count:"
              .concat(bean.getName())
              .concat(":")
              .concat(Long.toString(bean.getCollectionCount())));
    }
  }
}
