package dev.sheaf.internal.codec;

import dev.sheaf.internal.codec.ScalaCodecs.Methods;
import dev.sheaf.internal.object.UserCode;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One kind of Scala collection, through its iterator and its builder.
 *
 * <p>This class is a template, of which {@link ScalaCodecs} loads a hidden copy for each kind. The
 * handles are then constants, and the JIT inlines Scala's code as if it were called directly. A
 * hidden class can have no lambdas or nested classes.
 */
final class ScalaCollectionCodec extends ContainerCodec {
  /** Up to here, adding to an immutable trie copies little. */
  private static final int FEW = 128;

  /** What a new mutable hash map holds before it grows. */
  private static final int FIRST_THRESHOLD = 12;

  private static final Methods SCALA = methods();
  private static final Places PLACES = ScalaCodecs.placesOf(SCALA.type().getName());
  private static final int HEADS = PLACES.heads().size();
  private static final int WIDTH = PLACES.entry().size();
  private static final boolean KEYED = WIDTH == 2 || SCALA.type().getName().endsWith("Set");

  ScalaCollectionCodec() {
    super(Plan.of(Plan.Form.SCALA_COLLECTION, SCALA.type()), SCALA.type(), PLACES);
  }

  private static Methods methods() {
    try {
      return MethodHandles.classData(
          MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, Methods.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("A class may read its own data", e);
    }
  }

  @Override
  @Nullable Object[] parts(Object collection) {
    try {
      @Nullable Object[] parts = new Object[HEADS + WIDTH * sizeOf(collection)];
      if (HEADS > 0) {
        parts[0] = (Object) SCALA.ordering().invokeExact(collection);
      }
      if (parts.length == HEADS) { // Its iterator would be of another class, and spoil inlining.
        return parts;
      }
      Object cursor = (Object) SCALA.iterator().invokeExact(collection);
      for (int i = HEADS; i < parts.length; i += WIDTH) {
        Object element = (Object) SCALA.next().invokeExact(cursor);
        if (WIDTH == 1) {
          parts[i] = element;
        } else {
          parts[i] = (Object) SCALA.key().invokeExact(element);
          parts[i + 1] = (Object) SCALA.value().invokeExact(element);
        }
      }
      return parts;
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
  }

  private static int sizeOf(Object collection) throws Throwable {
    return (int) SCALA.size().invokeExact(collection);
  }

  @Override
  public boolean isInert() {
    return true;
  }

  @Override
  public Stage stage() {
    return SCALA.mutable() && KEYED ? Stage.ORDERS : Stage.STORES;
  }

  @Override
  public List<@Nullable Object> keys(@Nullable Object[] parts) {
    return KEYED ? HashedParts.of(this, parts) : List.of();
  }

  @Override
  public boolean fills() {
    return SCALA.mutable();
  }

  @Override
  public boolean looksInside() {
    return KEYED;
  }

  @Override
  public int needs(@Nullable Object[] parts) {
    return SCALA.mutable() ? HEADS : parts.length;
  }

  @Override
  public Object create(@Nullable Object[] parts) {
    try {
      return SCALA.mutable() ? start(parts) : build(parts);
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
  }

  @Override
  public void fill(Object target, @Nullable Object[] parts) {
    if (SCALA.mutable()) {
      try {
        var unused = (Object) SCALA.clear().invokeExact(target);
        addAll(target, parts);
        check(target, parts);
      } catch (Throwable t) {
        throw UserCode.unchecked(t);
      }
    }
  }

  @Override
  public Object build(@Nullable Object[] parts) {
    try {
      Object collection = SCALA.empty();
      if (collection != null && size(parts) <= FEW) {
        for (int i = 0; i < parts.length; i += WIDTH) {
          collection = (Object) SCALA.plus().invokeExact(collection, element(parts, i));
        }
      } else {
        Object builder = start(parts);
        addAll(builder, parts);
        collection = SCALA.mutable() ? builder : (Object) SCALA.result().invokeExact(builder);
      }
      check(collection, parts);
      return collection;
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
  }

  private static Object start(@Nullable Object[] parts) throws Throwable {
    Object ordering = HEADS == 0 ? null : parts[0];
    return (Object) SCALA.start().invokeExact(ordering);
  }

  private static void addAll(Object builder, @Nullable Object[] parts) throws Throwable {
    if (!SCALA.prepends() || parts.length > FIRST_THRESHOLD * WIDTH) {
      for (int i = HEADS; i < parts.length; i += WIDTH) {
        var unused = (Object) SCALA.add().invokeExact(builder, element(parts, i));
      }
    }
    if (SCALA.prepends()) {
      // Growing reverses the buckets too, so the pass above served only to size the table.
      var unused = (Object) SCALA.clear().invokeExact(builder);
      for (int i = parts.length - WIDTH; i >= HEADS; i -= WIDTH) {
        unused = (Object) SCALA.add().invokeExact(builder, element(parts, i));
      }
    }
  }

  private static @Nullable Object element(@Nullable Object[] parts, int i) throws Throwable {
    return WIDTH == 1 ? parts[i] : (Object) SCALA.pair().invokeExact(parts[i], parts[i + 1]);
  }

  private void check(Object collection, @Nullable Object[] parts) throws Throwable {
    if (KEYED) {
      checkSize(sizeOf(collection), parts);
    }
  }
}
