package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableSet;
import dev.sheaf.SheafException;
import dev.sheaf.testing.RoundTrip;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  static class Counter implements Serializable {
    int count = 1;
    String dropped = "stored";
    Object self = this;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      ObjectInputStream.GetField fields = in.readFields();
      count += fields.get("count", 0);
      self = fields.get("self", null);
    }
  }

  @Test
  void aHookFindsItsOwnFieldsUnset() {
    assertCopies(
        new Counter(),
        copy -> {
          assertThat(copy.count).isEqualTo(1);
          assertThat(copy.dropped).isNull();
          assertThat(copy.self).isSameAs(copy);
        });
  }

  static class Renewed implements Serializable {
    List<Object> children = new ArrayList<>();

    private Object readResolve() {
      Renewed renewed = new Renewed();
      renewed.children = children;
      return renewed;
    }
  }

  @Test
  void allWhoPointBackGetWhatReadResolveGives() {
    Renewed owner = new Renewed();
    owner.children.addAll(
        List.of(owner, new Entry(owner, "a"), List.of(owner), new HashSet<>(List.of(owner))));
    assertCopies(
        owner,
        copy -> {
          assertThat(copy.children.get(0)).isSameAs(copy);
          assertThat(((Entry) copy.children.get(1)).owner).isSameAs(copy);
          assertThat(copy.children.subList(2, 4)).containsExactly(List.of(copy), Set.of(copy));
        });
  }

  /** Its hash code is there only once its hook is done. */
  static class Key implements Serializable {
    final int id;
    Object table;
    transient int hash;

    Key(int id) {
      this.id = id;
      hash = id;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      hash = id;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && hash == key.hash;
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  @Test
  void anImmutableSetThatItsKeysHooksNeedIsRefusedAndNotMerged() {
    List<Key> keys = List.of(new Key(1), new Key(2), new Key(3));
    Set<Key> set = ImmutableSet.copyOf(keys);
    keys.forEach(key -> key.table = set);
    assertThatThrownBy(() -> RoundTrip.copy(set))
        .isInstanceOf(SheafException.class)
        .hasMessageContaining("inside a cycle");
  }
}
