package dev.sheaf.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.RecordWriter;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.testing.Box;
import dev.sheaf.testing.Graphs;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayOutputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RegistrationTest {
  enum Size {
    SMALL
  }

  record Item(Size size) {}

  record Order(List<Item> items, Object extra) {}

  private static final Order ORDER =
      new Order(List.of(new Item(Size.SMALL)), new Box(Map.of(1, LocalDate.EPOCH)));

  private static Sheaf strict(Class<?>... types) {
    return Sheaf.builder().requireRegistration(true).register(types).build();
  }

  @Test
  void oneErrorListsAllThatIsMissingEveryTime() {
    Sheaf sheaf = strict(Order.class);
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(() -> sheaf.serialize(ORDER))
          .isInstanceOf(SheafException.class)
          .hasMessageEndingWith(
              String.join(", ", Item.class.getName(), Size.class.getName(), Box.class.getName()));
    }
  }

  @Test
  void registeredClassesAndLibraryValuesPass() {
    Sheaf sheaf = strict(Order.class, Item.class, Size.class, Box.class);
    Graphs.assertIsomorphic(ORDER, sheaf.deserialize(sheaf.serialize(ORDER), Order.class));
  }

  @Test
  void anArrayCountsAsItsElementClass() {
    Item[][] items = {{null}};
    for (Sheaf sheaf : List.of(strict(Item.class), strict(Item[].class))) {
      assertThat(sheaf.deserialize(sheaf.serialize(items), Item[][].class)).isDeepEqualTo(items);
    }
    assertThatThrownBy(() -> strict().serialize(items)).hasMessageEndingWith(Item.class.getName());
  }

  @Test
  void aReaderDoesNotTrustEvenTheExpectedClass() {
    byte[] bytes = Sheaf.create().serialize(new Item(null));
    assertThatThrownBy(() -> strict().deserialize(bytes, Item.class))
        .isInstanceOf(SheafException.class)
        .hasMessageContainingAll(Item.class.getName(), "not registered");
  }

  @Test
  void aStreamGoesOnAfterEachRefusedRecord() {
    Sheaf sheaf = strict(Order.class);
    var out = new ByteArrayOutputStream();
    List<Object> accepted = new ArrayList<>();
    try (RecordWriter<Object> writer = sheaf.writer(out)) {
      for (int i = 0; i < 60; i++) {
        accepted.add(new Order(List.of(), i));
        writer.write(accepted.get(i));
        assertThatThrownBy(() -> writer.write(ORDER)).hasMessageContaining("not registered");
      }
    }
    assertThat(Streams.read(sheaf, out.toByteArray())).isEqualTo(accepted);
  }
}
