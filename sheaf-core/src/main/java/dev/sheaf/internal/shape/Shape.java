package dev.sheaf.internal.shape;

import dev.sheaf.internal.frame.ColumnGroup;
import dev.sheaf.internal.frame.FrameReader;
import dev.sheaf.internal.frame.RowFrame;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.Site;
import dev.sheaf.internal.graph.WriteBranch;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.graph.WriteSite;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The types observed so far at one site of a stream: its layout and, at each of its places, the
 * types met there with their own shapes. Streams with equal {@link #key}s share one generated
 * class, and each has an instance of it over its own columns, the {@link #slots}.
 */
final class Shape {
  /** A class with more fields is always interpreted. */
  private static final int MAX_FIELDS = 1024;

  /** Past this many values, places take in no more types. */
  private static final int MAX_SIZE = 256;

  /** The most types at one place that get a guard. Those met last are likeliest to come again. */
  private static final int MAX_CHOICES = 8;

  /**
   * In a tree with more types of inner node, only leaves get a guard. Otherwise the code of each
   * type would repeat that of all the others, and keep the JIT busy for seconds.
   */
  private static final int MAX_NODE_TYPES = 4;

  /** Fewer columns gain nothing from a common cursor. */
  private static final int MIN_GROUP = 3;

  // The first slots. A column frame leaves the three parts of a row frame empty.
  static final int ENCODER = 0;
  static final int STRUCTURE = 1;
  static final int NUMBERS = 2;
  static final int TEXTS = 3;

  /** One type at one site. */
  static final class Node {
    /** Null for a type that has a writer and reader of its own, which generated code calls. */
    final @Nullable LayoutInterpreter interpreter;

    /** The slot of the interpreter, or of that writer or reader. */
    final int slot;

    final int number;
    final List<Column> columns = new ArrayList<>();

    private Node(@Nullable LayoutInterpreter interpreter, int slot, int number) {
      this.interpreter = interpreter;
      this.slot = slot;
      this.number = number;
    }

    TypeLayout layout() {
      return Objects.requireNonNull(interpreter).layout();
    }
  }

  /**
   * A column, or a place with the types to guard for.
   *
   * @param run how many numeric fields in a row start here, if this is the first of them
   * @param group the slot of their columns' group, or negative if they have none
   */
  record Column(int slot, List<Choice> choices, int run, int group) {}

  /**
   * One type at a place.
   *
   * @param type the exact class of a value that is written
   * @param token in a row frame; negative for a described type, whose token varies
   * @param slot of the place's branch for the type, or of the reader that {@link Mode#READ} expects
   */
  record Choice(Class<?> type, Codec codec, int token, int slot, Node node) {}

  /** What a place knows of one of its types, in terms that suit writing and reading. */
  private record Met(Class<?> type, Codec codec, int token, Object branch, Object handler) {}

  final Mode mode;

  /** The root comes first. A recursive type leads back to an earlier node. */
  final List<Node> nodes = new ArrayList<>();

  final List<@Nullable Object> slots = new ArrayList<>();

  /** All that the generated code depends on. */
  final List<Object> key = new ArrayList<>();

  /** The classes that the generated code refers to. */
  final List<Class<?>> classes = new ArrayList<>();

  /** How many columns, places and guards there are. */
  int size;

  private final IdentityHashMap<Object, Node> byHandler = new IdentityHashMap<>();

  Shape(Mode mode, LayoutInterpreter root, Site site) {
    this.mode = mode;
    if (site instanceof WriteSite writing) {
      RowFrame row = writing.encoder().frame().row;
      Collections.addAll(slots, writing.encoder(), row.structure, row.numbers, row.texts);
    } else if (site instanceof ReadSite reading) {
      FrameReader frame = reading.decoder().frame();
      Collections.addAll(slots, null, frame.structure, frame.rowNumbers, frame.data);
    }
    key.add(mode);
    nodeOf(root);
    for (int i = 0; i < nodes.size(); i++) {
      addColumns(nodes.get(i));
    }
  }

  static boolean isPossible(TypeLayout layout) {
    return !(layout instanceof FieldLayout each) || each.fields.length <= MAX_FIELDS;
  }

  Node root() {
    return nodes.get(0);
  }

  private int slotOf(@Nullable Object object) {
    slots.add(object);
    return slots.size() - 1;
  }

  private Node nodeOf(Object handler) {
    Node node = byHandler.get(handler);
    if (node == null) {
      LayoutInterpreter interpreter = handler instanceof LayoutInterpreter each ? each : null;
      node = new Node(interpreter, slotOf(handler), nodes.size());
      byHandler.put(handler, node);
      nodes.add(node);
      if (interpreter != null) {
        size += interpreter.columns().size();
        classes.add(interpreter.layout().type);
      }
    }
    return node;
  }

  private void addColumns(Node node) {
    if (node.interpreter == null) {
      key.add(Void.class);
      return;
    }
    List<?> columns = node.interpreter.columns();
    key.add(node.layout());
    key.add(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      boolean omissible = node.layout() instanceof FieldLayout each && each.fields[i].omissible();
      int run = node.layout() instanceof FieldLayout each ? each.runOfNumbers(i) : 0;
      int group = groupOf(columns.subList(i, i + run));
      Column column = new Column(slotOf(columns.get(i)), new ArrayList<>(0), run, group);
      node.columns.add(column);
      for (Met met : omissible ? List.<Met>of() : metAt(columns.get(i))) {
        addChoice(column, met);
      }
      key.add(columns.get(i) == null ? -1 : column.choices.size());
    }
  }

  private int groupOf(List<?> run) {
    if (run.size() < MIN_GROUP || (mode != Mode.WRITE && mode != Mode.READ)) {
      return -1;
    }
    return slotOf(ColumnGroup.of(run));
  }

  /** In an order that does not depend on which type came first. */
  private List<Met> metAt(@Nullable Object column) {
    List<Met> all = new ArrayList<>(0);
    Site holder = null;
    if (column instanceof WritePlace place) {
      holder = place.address.holder();
      for (WriteBranch branch : place.branches()) {
        for (Class<?> type : branch.classes) {
          all.add(new Met(type, branch.codec(), branch.token, branch, branch.writer));
        }
      }
    } else if (column instanceof ReadPlace place) {
      holder = place.address.holder();
      for (ReadPlace.Branch branch : place.branches()) {
        if (branch.site() != null) {
          Codec codec = branch.site().codec();
          Object expected = mode == Mode.READ ? branch.plain() : branch;
          all.add(new Met(codec.type(), codec, branch.token(), expected, branch.plain()));
        }
      }
    }
    if (holder != null
        && holder.shared
        && all.stream().filter(Shape::holdsPlaces).count() > MAX_NODE_TYPES) {
      all.removeIf(Shape::holdsPlaces);
    }
    List<Met> last = all.subList(Math.max(0, all.size() - MAX_CHOICES), all.size());
    last.sort(Comparator.comparing(met -> met.type.getName()));
    return last;
  }

  private static boolean holdsPlaces(Met met) {
    return met.codec.nature().holdsPlaces();
  }

  private void addChoice(Column column, Met met) {
    LayoutInterpreter interpreter =
        met.handler instanceof TieredWriter writer
            ? writer.interpreter
            : met.handler instanceof TieredReader reader ? reader.interpreter : null;
    boolean known = interpreter == null || byHandler.containsKey(interpreter);
    int more = 1 + (known ? 0 : Objects.requireNonNull(interpreter).columns().size());
    if (size + more > MAX_SIZE || !suits(met.codec, interpreter != null)) {
      return;
    }
    size++;
    Node node = nodeOf(interpreter == null ? met.handler : interpreter);
    int token = met.codec.plan() == null ? met.token : -1;
    column.choices.add(new Choice(met.type, met.codec, token, slotOf(met.branch), node));
    Collections.addAll(key, met.type, token, node.number);
    classes.add(met.type);
  }

  private boolean suits(Codec codec, boolean hasLayout) {
    return switch (mode) {
      // A record can be rolled back only if it has run no application code, and no other writer has
      // numbered its objects.
      case WRITE_ROW -> codec.isInert() && (hasLayout || !codec.nature().holdsPlaces());
      case READ_ROW -> true;
      // Any other type is best left to the JIT, which profiles the call at each place.
      default -> hasLayout;
    };
  }

  /**
   * The types of which a record of this shape can hold more than one object. No other object can be
   * met twice, so only these need their identity compared.
   */
  Set<Class<?>> repeatedTypes() {
    Map<Class<?>, Integer> objects = new HashMap<>(Map.of(root().layout().type, 1));
    count(root(), new int[nodes.size()], objects);
    objects.values().removeIf(count -> count < 2);
    return objects.keySet();
  }

  /** Counts the objects below one more visit of a node, as far as two. */
  private static void count(Node node, int[] visits, Map<Class<?>, Integer> objects) {
    if (node.interpreter == null || ++visits[node.number] > 2) {
      return;
    }
    int looped = node.layout() instanceof ContainerLayout container ? container.width : 0;
    for (int i = 0; i < node.columns.size(); i++) {
      for (Choice choice : node.columns.get(i).choices) {
        for (int times = i < looped ? 2 : 1; times > 0; times--) {
          objects.merge(choice.codec.type(), 1, Integer::sum);
          count(choice.node, visits, objects);
        }
      }
    }
  }
}
