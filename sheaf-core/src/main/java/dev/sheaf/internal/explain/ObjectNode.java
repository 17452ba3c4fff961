package dev.sheaf.internal.explain;

import dev.sheaf.SheafException;
import dev.sheaf.internal.graph.FieldPaths;
import dev.sheaf.internal.object.JavaView;
import dev.sheaf.internal.plan.Kind;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One object of the graph, inspected once. Its {@code toString} is never called, because that may
 * throw.
 */
final class ObjectNode implements JavaView.Visitor {

  /** About what Java writes around an object whose class it has described already. */
  private static final int OBJECT_BYTES = 6;

  /** Java's and Scala's names for the body of a lambda, around that of the enclosing method. */
  private static final Pattern LAMBDA_BODY =
      Pattern.compile("(?:lambda|\\$anonfun)\\$([^$]+)\\$.*");

  /**
   * Containers that serialize exactly their elements. They are walked through their API, which
   * gives clearer paths.
   */
  private static final Set<String> PLAIN_CONTAINERS =
      Set.of(
          "ArrayList",
          "LinkedList",
          "HashSet",
          "LinkedHashSet",
          "TreeSet",
          "HashMap",
          "LinkedHashMap",
          "TreeMap",
          "ConcurrentHashMap");

  record Edge(String step, Object target) {}

  final Class<?> type;
  final List<Edge> edges = new ArrayList<>(0);
  String name;
  long bytes = OBJECT_BYTES;

  /** Why Java serialization rejects the object, if it does. */
  @Nullable String rejection;

  /** The class that needs a no-argument constructor, if that is why. */
  @Nullable Class<?> unbuildable;

  /** How many paths to the object have been followed. */
  int ways;

  ObjectNode(Object object) {
    type = object.getClass();
    name = type.isHidden() ? "(lambda)" : FieldPaths.shortName(type);
    try {
      open(object);
    } catch (SheafException e) {
      rejection = e.getMessage();
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (RuntimeException | Error e) {
      rejection = "fails with " + e.getClass().getName() + " when it is serialized";
    }
  }

  private void open(Object object) {
    if (!(object instanceof Serializable)) {
      rejection = "is not Serializable";
    } else if (object instanceof String text) {
      bytes = 3L + text.length();
    } else if (object instanceof Object[] array) {
      for (Object element : array) {
        reference("[]", element);
      }
    } else if (type.isArray()) {
      bytes((long) Array.getLength(object) * Kind.of(type.getComponentType()).width());
    } else if (object instanceof Number && type.getPackageName().equals("java.lang")) {
      bytes(object instanceof Long || object instanceof Double ? Long.BYTES : Integer.BYTES);
    } else if (type.getClassLoader() == null && PLAIN_CONTAINERS.contains(type.getSimpleName())) {
      openContainer(object);
    } else if (!(object instanceof Enum || object instanceof Class)) {
      openObject(object);
    }
  }

  private void openContainer(Object container) {
    if (container instanceof Map<?, ?> map) {
      reference(".comparator", map instanceof SortedMap<?, ?> sorted ? sorted.comparator() : null);
      map.forEach(
          (key, value) -> {
            reference("{key}", key);
            reference("{value}", value);
          });
    } else {
      reference(".comparator", container instanceof SortedSet<?> set ? set.comparator() : null);
      ((Collection<?>) container).forEach(element -> reference("[]", element));
    }
  }

  private void openObject(Object object) {
    Object standIn = JavaView.standIn(object);
    if (standIn instanceof SerializedLambda lambda) {
      openLambda(lambda);
    } else if (standIn == null || standIn.getClass() != type) {
      reference("", standIn);
    } else {
      JavaView.visit(standIn, this);
      unbuildable = JavaView.lacksConstructor(type);
      rejection = unbuildable == null ? null : "can be written, but not read";
    }
  }

  private void openLambda(SerializedLambda lambda) {
    String host = lambda.getCapturingClass().replace('/', '.');
    Matcher body = LAMBDA_BODY.matcher(lambda.getImplMethodName());
    name =
        "(lambda in "
            + host.substring(host.lastIndexOf('.') + 1)
            + (body.matches() ? "." + body.group(1) : "")
            + ")";
    List<String> steps = CapturedNames.steps(lambda, type.getClassLoader());
    for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
      reference(steps.get(i), lambda.getCapturedArg(i));
    }
  }

  @Override
  public void bytes(long count) {
    bytes += count;
  }

  @Override
  public void reference(String step, @Nullable Object value) {
    if (value == null) {
      bytes++;
    } else {
      edges.add(new Edge(step, value));
    }
  }
}
