package dev.sheaf.fidelity;

import static dev.sheaf.fidelity.Behaviour.ordered;
import static dev.sheaf.fidelity.Behaviour.unordered;
import static dev.sheaf.fidelity.Fruit.fill;
import static dev.sheaf.fidelity.Fruit.fillMap;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.testing.Box;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Users' classes that extend a JDK collection: closed state below, open fields above. */
@SuppressWarnings("JdkObsolete")
class CollectionSubclassesTest {
  static class Page<T> extends ArrayList<T> {
    final int number;
    Object cursor;

    Page(int number, Object cursor) {
      this.number = number;
      this.cursor = cursor;
    }
  }

  static class Recent extends LinkedHashMap<String, Integer> {
    final int limit;

    Recent(int limit) {
      super(4, 0.75f, true);
      this.limit = limit;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
      return size() > limit;
    }
  }

  static class Counting extends HashSet<String> {
    int additions;

    @Override
    public boolean add(String element) {
      additions++;
      return super.add(element);
    }
  }

  static class Prefixing extends HashMap<Object, Object> {
    String prefix = "x-";

    @Override
    public Object put(Object key, Object value) {
      return super.put(prefix + key, value);
    }
  }

  static class Prefilled extends ArrayList<String> {
    Prefilled() {
      add("from the constructor");
    }
  }

  static class Index extends TreeMap<String, Integer> {
    String title = "index";

    Index() {
      super(Fruit.longestFirst());
    }
  }

  static class Tags extends TreeSet<String> {
    long version = 3;

    Tags() {
      super(String.CASE_INSENSITIVE_ORDER);
    }
  }

  static class Trail extends LinkedList<String> {
    int mark = 1;
  }

  static class Backlog extends ArrayDeque<String> {
    int mark = 2;
  }

  static class Listeners extends CopyOnWriteArrayList<String> {
    int mark = 3;
  }

  static class Bounded extends LinkedBlockingQueue<String> {
    int mark = 4;

    Bounded() {
      super(6);
    }
  }

  static class Registry extends ConcurrentHashMap<String, Object> {
    Object owner;
  }

  static class Settings extends Properties {
    String source = "file";
  }

  static class Range extends AbstractList<Integer> {
    final int end;

    Range(int end) {
      this.end = end;
    }

    @Override
    public Integer get(int index) {
      return Objects.checkIndex(index, end);
    }

    @Override
    public int size() {
      return end;
    }
  }

  static class Single extends AbstractMap<String, Integer> {
    final Map<String, Integer> inner = new TreeMap<>(Map.of("fig", 1));

    @Override
    public Set<Map.Entry<String, Integer>> entrySet() {
      return inner.entrySet();
    }
  }

  @TestFactory
  Stream<DynamicTest> entriesFieldsAndOverridesAllSurvive() {
    return Stream.of(
        ordered("ArrayList", () -> fill(new Page<>(3, new Box("cursor")))),
        ordered("least recently used", () -> fillMap(new Recent(4))),
        unordered("add is overridden", () -> fill(new Counting())),
        unordered("put is overridden", () -> fillMap(new Prefixing())),
        ordered("the constructor adds", () -> fill(new Prefilled())),
        ordered("TreeMap", () -> fillMap(new Index())),
        ordered("TreeSet", () -> fill(new Tags())),
        ordered("LinkedList", () -> fill(new Trail())),
        ordered("ArrayDeque", () -> fill(new Backlog())),
        ordered("CopyOnWriteArrayList", () -> fill(new Listeners())),
        ordered("LinkedBlockingQueue", () -> fill(new Bounded())),
        unordered("ConcurrentHashMap", () -> fillMap(new Registry())),
        unordered("Properties", () -> fillMap(new Settings())),
        ordered("AbstractList", () -> new Range(3)),
        ordered("AbstractMap", Single::new),
        unordered("anonymous", () -> fillMap(new HashMap<>() {})));
  }

  @Test
  void aSubclassMayBeInACycleThroughItsFieldAndItsElements() {
    Page<Object> page = new Page<>(1, null);
    Box box = new Box(page);
    page.cursor = page;
    page.add(box);
    page.add(page);
    assertSurvives(page);
    assertSurvives(box);

    Registry registry = new Registry();
    registry.owner = new Box(registry);
    registry.put("owner", registry.owner);
    assertSurvives(registry);
    assertSurvives(registry.owner);
  }

  static class Summed extends ArrayList<Integer> {
    transient int sum;
    transient String note;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeUTF(note);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      note = in.readUTF();
      forEach(number -> sum += number);
    }
  }

  @Test
  void theHookOfASubclassSeesTheEntries() {
    Summed summed = new Summed();
    summed.addAll(List.of(1, 2, 3));
    summed.note = "by hand";
    assertSurvives(
        summed,
        copy -> {
          assertThat(copy.sum).isEqualTo(6);
          assertThat(copy.note).isEqualTo("by hand");
        });
  }
}
