package dev.sheaf.internal.plan;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The schema of an object file: which types occur at which places of its records. Class
 * descriptions alone do not tell, as a field may hold a subclass and a list anything. A recursive
 * type makes it a graph with cycles.
 */
public final class Outline {
  /**
   * The first node stands for the file itself, and links to the records' types by the empty step.
   */
  private final List<Node> nodes = new ArrayList<>();

  /** One type at one place, or at all the places that share its columns. */
  public static final class Node {
    private final int index;
    private final int number;
    private final @Nullable Plan plan;
    private final Map<String, Set<Node>> places = new LinkedHashMap<>();
    private final Set<ByteBuffer> notes = new LinkedHashSet<>();

    private Node(int index, int number, @Nullable Plan plan) {
      this.index = index;
      this.number = number;
      this.plan = plan;
    }

    /** The format's number for a type that has no plan. */
    public int number() {
      return number;
    }

    public @Nullable Plan plan() {
      return plan;
    }

    /** The types at each of its places that has held more than null, by a step such as ".name". */
    public Map<String, Set<Node>> places() {
      return Collections.unmodifiableMap(places);
    }

    public Set<Node> at(String step) {
      return Collections.unmodifiableSet(places.getOrDefault(step, Set.of()));
    }

    /**
     * Facts about the type that the writer knew, and that its description and links do not give.
     */
    @SuppressWarnings("ByteBufferBackingArray")
    public List<byte[]> notes() {
      return notes.stream().map(ByteBuffer::array).toList();
    }

    public List<String> textNotes() {
      return notes().stream().map(note -> new String(note, StandardCharsets.UTF_8)).toList();
    }

    public void note(byte[] note) {
      notes.add(ByteBuffer.wrap(note));
    }

    public void note(String note) {
      note(note.getBytes(StandardCharsets.UTF_8));
    }

    public void link(String step, Node held) {
      places.computeIfAbsent(step, key -> new LinkedHashSet<>()).add(held);
    }
  }

  public Outline() {
    add(0, null);
  }

  public Node file() {
    return nodes.get(0);
  }

  public Set<Node> roots() {
    return file().at("");
  }

  public List<Node> types() {
    return List.copyOf(nodes.subList(1, nodes.size()));
  }

  public Node add(int number, @Nullable Plan plan) {
    Node node = new Node(nodes.size(), plan == null ? number : 0, plan);
    nodes.add(node);
    return node;
  }

  public void write(ByteSink out) {
    out.putUnsigned(nodes.size() - 1);
    for (Node node : nodes.subList(1, nodes.size())) {
      out.putUnsigned(node.number);
      if (node.plan != null) {
        out.putSection(Description.full(node.plan));
      }
      out.putUnsigned(node.notes.size());
      node.notes().forEach(out::putSection);
    }
    for (Node node : nodes) {
      node.places.forEach(
          (step, types) -> {
            for (Node held : types) {
              out.putUnsigned(node.index);
              out.putName(step);
              out.putUnsigned(held.index - 1);
            }
          });
    }
  }

  /** Reads all the remaining bytes. */
  public static Outline read(ByteSource in) {
    Outline outline = new Outline();
    int count = in.getCount(in.remaining());
    for (int i = 0; i < count; i++) {
      int number = in.getCount(Integer.MAX_VALUE);
      Node node = outline.add(number, number == 0 ? Description.parse(in.getSection()) : null);
      for (int notes = in.getCount(in.remaining()); notes > 0; notes--) {
        node.note(in.getSection());
      }
    }
    while (in.remaining() > 0) {
      Node holder = outline.nodes.get(in.getCount(count));
      String step = in.getName();
      holder.link(step, outline.nodes.get(1 + in.getCount(count - 1)));
    }
    return outline;
  }
}
