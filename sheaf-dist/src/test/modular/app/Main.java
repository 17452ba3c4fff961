package app;

import dev.sheaf.Sheaf;
import dev.sheaf.sql.Expression;
import dev.sheaf.store.ObjectFile;
import dev.sheaf.tune.Hints;
import dev.sheaf.tune.Tune;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

public final class Main {
  record Order(long id, String customer, List<String> items) {}

  /** Built without its constructor, through the JDK's support for serializers. */
  static final class Counter implements Serializable {
    private final int count;

    Counter(int count) {
      this.count = count;
    }
  }

  public static void main(String[] args) throws IOException {
    Sheaf sheaf = Sheaf.create();
    System.out.println(sheaf.deserialize(sheaf.serialize(new Counter(3)), Counter.class).count);

    Order order = new Order(1, "Ada", List.of("tea"));
    ObjectFile file = ObjectFile.at(Path.of(args[0]));
    file.write(Collections.nCopies(5_000, order));
    System.out.println(file.read(Order.class).readObject());
    System.out.println(Expression.compile("customer like 'A%'", Order.class).test(order));

    var plan = Tune.plan(new Hints(Hints.size("8g"), 4, null, null, null));
    System.out.println(plan.html().contains("<html") && plan.json().startsWith("{"));
  }
}
