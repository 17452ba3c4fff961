package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a hook sees of the objects that point back at its own, and what becomes of its work. */
class HooksInCyclesTest {
  record Edge(Graph owner, String name) implements Serializable {}

  static class Graph implements Serializable {
    List<Edge> edges = new ArrayList<>();

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      edges = new ArrayList<>(edges);
    }
  }

  @Test
  void aDefensiveCopySeesRecordsThatPointBack() {
    Graph graph = new Graph();
    graph.edges.addAll(List.of(new Edge(graph, "a"), new Edge(graph, "b")));
    assertCopies(
        graph,
        copy -> assertThat(copy.edges).containsExactly(new Edge(copy, "a"), new Edge(copy, "b")));
  }

  static class Entry implements Serializable {
    final Object owner;
    final String name;

    Entry(Object owner, String name) {
      this.owner = owner;
      this.name = name;
    }
  }

  static class Registry implements Serializable {
    final Map<String, Entry> entries = new HashMap<>();

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      entries.values().removeIf(entry -> entry.name.equals("temporary"));
    }
  }

  @Test
  void whatAHookRemovesFromAMapStaysRemoved() {
    Registry registry = new Registry();
    List.of("kept", "temporary")
        .forEach(name -> registry.entries.put(name, new Entry(registry, name)));
    assertCopies(registry, copy -> assertThat(copy.entries).containsOnlyKeys("kept"));
  }

  static class Folder implements Serializable {
    final List<Entry> entries = new ArrayList<>();
    transient boolean sawItself;

    private Object readResolve() {
      sawItself = entries.get(0).owner == this;
      return this;
    }
  }

  @Test
  void readResolveFindsThatItsChildrenPointBack() {
    Folder folder = new Folder();
    folder.entries.add(new Entry(folder, "a"));
    assertCopies(folder, copy -> assertThat(copy.sawItself).isTrue());
  }
}
