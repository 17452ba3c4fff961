package dev.sheaf.property;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Makes a Serializable graph whose hooks log when they run, the same for the same numbers. */
@SuppressWarnings("JdkObsolete")
final class HookGraph {
  static final ThreadLocal<List<String>> LOG = ThreadLocal.withInitial(ArrayList::new);

  private static void log(String event) {
    LOG.get().add(event);
  }

  static class Plain implements Serializable {
    int id;
    Object value;
  }

  static final class Default extends Plain {
    Object own;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      log("start " + id);
      in.defaultReadObject();
      in.registerValidation(() -> log("validate " + id), id % 3);
      log("end " + id);
    }
  }

  static final class ByHand implements Serializable {
    int id;
    Object first;
    Object second;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(second);
      out.writeInt(id);
      out.writeObject(first);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      log("start");
      second = in.readObject();
      id = in.readInt();
      log("middle " + id);
      first = in.readObject();
      log("end " + id);
    }
  }

  static final class Resolving extends Plain {
    private Object readResolve() {
      log("resolve " + id);
      return this;
    }
  }

  public static final class External extends Plain implements Externalizable {
    public External() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeInt(id);
      out.writeObject(value);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      id = in.readInt();
      log("start " + id);
      value = in.readObject();
      log("end " + id);
    }
  }

  static final class Closed extends LinkedList<Object> {
    int id;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      log("end " + id + " with " + size());
    }
  }

  static final class Proxied extends Plain {
    private Object writeReplace() {
      Form form = new Form();
      form.id = id;
      form.value = value;
      return form;
    }
  }

  static final class Form extends Plain {
    private Object readResolve() {
      Proxied proxied = new Proxied();
      proxied.id = id;
      proxied.value = value;
      return proxied;
    }
  }

  record Single(Object value) implements Serializable {}

  private final Random random;
  private final boolean beyondJava;
  private final List<Object> objects = new ArrayList<>();
  private final List<Runnable> links = new ArrayList<>();

  private HookGraph(Random random, boolean beyondJava) {
    this.random = random;
    this.beyondJava = beyondJava;
  }

  /** Takes whether to add kinds that Java cannot point back at, such as records. */
  static Object generate(Random random, int size, boolean beyondJava) {
    var graph = new HookGraph(random, beyondJava);
    graph.objects.add(graph.linked(new Plain()));
    while (graph.objects.size() < size) {
      graph.objects.add(graph.object());
    }
    graph.links.forEach(Runnable::run);
    return graph.objects.get(size - 1);
  }

  private Object object() {
    return switch (random.nextInt(beyondJava ? 17 : 13)) {
      case 0 -> linked(new Plain());
      case 1, 2 -> {
        Default object = linked(new Default());
        later(value -> object.own = value);
        yield object;
      }
      case 3 -> {
        ByHand object = new ByHand();
        object.id = objects.size();
        later(value -> object.first = value);
        later(value -> object.second = value);
        yield object;
      }
      case 4 -> linked(new Resolving());
      case 5 -> linked(new External());
      case 6 -> {
        Closed list = new Closed();
        list.id = objects.size();
        yield filled(list);
      }
      case 7 -> filled(new ArrayList<>());
      case 8 -> Collections.synchronizedList(filled(new LinkedList<>()));
      case 9 -> Collections.unmodifiableList(filled(new LinkedList<>()));
      case 10 -> {
        Map<Object, Object> map = new LinkedHashMap<>();
        later(value -> map.put("a", value));
        later(value -> map.put("b", value));
        yield map;
      }
      case 11 -> new AbstractMap.SimpleImmutableEntry<>("key", pick());
      case 12 ->
          random.nextBoolean() ? Arrays.asList(pick(), pick()) : new AtomicReference<>(pick());
      case 13, 14 -> new Single(pick());
      case 15 -> random.nextBoolean() ? List.of(pick(), pick()) : Map.entry(pick(), pick());
      default -> {
        Proxied proxied = new Proxied();
        proxied.value = linked(new Plain());
        yield proxied;
      }
    };
  }

  private <T extends Plain> T linked(T object) {
    object.id = objects.size();
    later(value -> object.value = value);
    return object;
  }

  private List<Object> filled(List<Object> list) {
    for (int left = random.nextInt(4); left > 0; left--) {
      later(list::add);
    }
    return list;
  }

  private void later(Consumer<Object> link) {
    links.add(() -> link.accept(random.nextInt(6) == 0 ? "leaf" : pick()));
  }

  private Object pick() {
    return objects.get(random.nextInt(objects.size()));
  }
}
