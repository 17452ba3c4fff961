package dev.sheaf.tune.internal.gc;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** HotSpot's collectors. */
public enum Collector {
  SERIAL("Serial", "UseSerialGC"),
  PARALLEL("Parallel", "UseParallelGC"),
  CMS("CMS", "UseConcMarkSweepGC"),
  G1("G1", "UseG1GC"),
  ZGC("ZGC", "UseZGC"),
  SHENANDOAH("Shenandoah", "UseShenandoahGC");

  private final String title;
  private final String flag;

  Collector(String title, String flag) {
    this.title = title;
    this.flag = flag;
  }

  public static Optional<Collector> find(Predicate<Collector> test) {
    return Arrays.stream(values()).filter(test).findFirst();
  }

  /** The collector of that name, in any case. */
  public static Optional<Collector> named(@Nullable String name) {
    return find(collector -> collector.title.equalsIgnoreCase(name));
  }

  /** Whether a JDK has it, and needs no flag to unlock it. */
  public boolean existsIn(int jdk) {
    return this == CMS ? jdk < 14 : !concurrent() || jdk >= 15;
  }

  /** The name of the {@code -XX} flag that selects it. */
  public String flag() {
    return flag;
  }

  /** Whether it does nearly all of its work while the application runs. */
  public boolean concurrent() {
    return this == ZGC || this == SHENANDOAH;
  }

  @Override
  public String toString() {
    return title;
  }
}
