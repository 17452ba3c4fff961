package dev.sheaf.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.testing.Box;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** What only copies do. Their fidelity is checked as a route of every round trip. */
class CopyTest {
  private final Sheaf sheaf = Sheaf.create();

  @SuppressWarnings("ArrayRecordComponent")
  record Order(String name, List<Box> items, int[] counts) {}

  static final class Hooked implements Serializable {
    final List<String> items = new ArrayList<>(List.of("a"));
    transient int reads;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      reads++;
    }
  }

  @Test
  void aDeepCopySharesOnlyWhatIsImmutable() {
    Order order = new Order("one", List.of(new Box(new AtomicLong(3))), new int[] {1});
    Order copy = sheaf.copy(order);
    assertThat(copy.name).isSameAs(order.name);
    assertThat(copy.counts).isEqualTo(order.counts).isNotSameAs(order.counts);
    assertThat(copy.items.get(0).value).hasToString("3").isNotSameAs(order.items.get(0).value);
  }

  @Test
  void aShallowCopyHoldsTheSameFields() {
    Order order = new Order("one", List.of(new Box(1)), new int[] {1});
    Order copy = sheaf.shallowCopy(order);
    assertThat(copy).isEqualTo(order).isNotSameAs(order);
    assertThat(copy.items).isSameAs(order.items);
    assertThat(sheaf.copy(order).items).isNotSameAs(order.items);
  }

  @Test
  void aShallowCopyOfAContainerHoldsTheSameElements() {
    Box box = new Box(Thread.currentThread());
    for (Collection<Box> original :
        List.<Collection<Box>>of(
            new ArrayList<>(List.of(box)),
            new HashSet<>(Set.of(box)),
            List.of(box),
            Arrays.asList(box),
            Collections.unmodifiableList(new ArrayList<>(List.of(box))),
            Collections.synchronizedList(new ArrayList<>(List.of(box))),
            new java.util.concurrent.ArrayBlockingQueue<>(2, false, List.of(box)),
            com.google.common.collect.ImmutableList.of(box, box))) {
      assertThat(sheaf.shallowCopy(original))
          .as("%s", original.getClass())
          .isNotSameAs(original)
          .containsExactlyElementsOf(original);
    }
    assertThat(sheaf.shallowCopy(new Box[] {box})).containsExactly(box);
    assertThat(sheaf.shallowCopy(Map.of("k", box)).get("k")).isSameAs(box);
  }

  @Test
  void aShallowCopyOfWhatHoldsItselfPointsAtTheOriginal() {
    Box box = new Box(null);
    box.value = box;
    assertThat(sheaf.shallowCopy(box))
        .isNotSameAs(box)
        .extracting(copy -> copy.value)
        .isSameAs(box);
  }

  @Test
  void aShallowCopyRunsHooks() {
    Hooked hooked = new Hooked();
    Hooked copy = sheaf.shallowCopy(hooked);
    assertThat(copy.items).isSameAs(hooked.items);
    assertThat(copy.reads).isEqualTo(1);
  }

  @Test
  void aLiveResourceIsRefusedByPathAndTheNextCopyWorks() {
    Order order = new Order("one", List.of(new Box(Thread.currentThread())), null);
    assertThatThrownBy(() -> sheaf.copy(order))
        .isInstanceOf(SheafException.class)
        .hasMessageContaining("Cannot copy Order.items[].value: java.lang.Thread");
    assertThat(sheaf.copy(new Box(1)).value).isEqualTo(1);
  }

  static final class Unbuildable {
    Unbuildable() {
      throw new IllegalStateException("no");
    }

    Unbuildable(int unused) {}
  }

  @Test
  void aConstructorThatThrowsGivesSheafsOwnError() {
    assertThatThrownBy(() -> sheaf.copy(new Unbuildable(1)))
        .isInstanceOf(SheafException.class)
        .hasMessageContaining("Unbuildable")
        .hasCauseInstanceOf(IllegalStateException.class);
  }
}
