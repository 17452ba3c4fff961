package dev.sheaf.internal.plan;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that a stream says about one class: enough to find its values in a frame without it.
 *
 * @param name the class's name, as {@link Class#getName} gives it
 * @param layers the class and its ancestors, topmost first, where the form has any
 * @param constants the names of an enum's constants, an Externalizable's declared {@code
 *     serialVersionUID}, or what identifies a lambda within the class that {@code name} gives
 */
public record Plan(Form form, String name, List<Layer> layers, List<String> constants) {
  /** Generated code for more would pass the JVM's limits. */
  public static final int MAX_FIELDS = 4000;

  /** A layer without fields takes time to read but no data, so their number needs a bound. */
  public static final int MAX_LAYERS = 64;

  private static final Pattern SPECIALISED = Pattern.compile("\\$mc[A-Z]+\\$sp$");

  private static final Pattern SYNTHETIC = Pattern.compile("this\\$\\d+|\\$outer|.*bitmap\\$.*");

  /** How instances are stored. The order of the constants is part of the format. */
  public enum Form {
    FIELDS("by its fields"),
    ENUM("as an enum"),
    ARRAY("as an array"),
    SINGLETON("as a singleton"),
    SCHEMA("as a schema"),
    EXTERNALIZABLE("as Externalizable"),
    WRITABLE("as a Hadoop Writable"),
    KRYO_SERIALIZABLE("as KryoSerializable"),
    KRYO_REGISTERED("by a Kryo registrator's serializer"),
    CUSTOM("by a custom codec"),
    SCALA_COLLECTION("as a Scala collection"),
    LAMBDA("as a lambda");

    private final String phrase;

    Form(String phrase) {
      this.phrase = phrase;
    }

    /** Completes "the class is stored ...". */
    public String phrase() {
      return phrase;
    }
  }

  /**
   * The part of an object that one class of its hierarchy declares.
   *
   * @param scripted whether a hook writes the layer, as a sequence of bytes, objects and fields
   */
  public record Layer(String owner, boolean scripted, List<Field> fields) {}

  /**
   * One field of a layer.
   *
   * @param type the declared type, as in source
   */
  public record Field(String name, Kind kind, String type) {}

  /** The fields of all layers. */
  public List<Field> fields() {
    return layers.stream().flatMap(layer -> layer.fields.stream()).toList();
  }

  public boolean isScripted() {
    return layers.stream().anyMatch(Layer::scripted);
  }

  /**
   * The field that holds what source code calls by a name: the last of that name, or the primitive
   * that a specialised Scala class keeps in its place.
   */
  public @Nullable Field field(String name) {
    Field found = null;
    for (Layer layer : layers) {
      for (Field field : layer.fields) {
        found = sourceName(field.name).equals(name) ? field : found;
      }
    }
    return found;
  }

  /** Whether a compiler added the field: a link to an enclosing object, or lazy values' flags. */
  public static boolean isSynthetic(String field) {
    return field.indexOf('$') >= 0 && SYNTHETIC.matcher(field).matches();
  }

  /** Whether the field says which of a Scala class's lazy values are known, with a bit for each. */
  public static boolean isLazyFlags(String field) {
    return field.contains("bitmap$");
  }

  /** Scala puts its owner's name before a private field's once an inner class uses that. */
  public static String unqualified(String field) {
    int end = field.lastIndexOf("$$");
    return end < 0 ? field : field.substring(end + 2);
  }

  /** A stored field's name without the suffix of Scala's specialisation. */
  public static String sourceName(String field) {
    return field.endsWith("$sp") ? SPECIALISED.matcher(field).replaceFirst("") : field;
  }

  /** Whether at most one layer has a field of exactly this name, and no hook writes that layer. */
  public boolean storesPlainly(String name) {
    List<Layer> holders =
        layers.stream()
            .filter(layer -> layer.fields.stream().anyMatch(field -> field.name.equals(name)))
            .toList();
    return form == Form.FIELDS
        && (holders.isEmpty() || (holders.size() == 1 && !holders.get(0).scripted));
  }

  /** Whether this is Scala's {@code Some}, whose one field is its value. */
  public boolean isSome() {
    return form == Form.FIELDS && name.equals("scala.Some");
  }

  public boolean isNone() {
    return form == Form.SINGLETON && name.equals("scala.None$");
  }

  /** The name, but for an array as in source: {@code int[][]} for {@code [[I}. */
  public String typeName() {
    if (form != Form.ARRAY) {
      return form == Form.LAMBDA ? name + "$$Lambda" : name;
    }
    int dimensions = name.lastIndexOf('[') + 1;
    String element = name.substring(dimensions);
    for (Kind kind : Kind.values()) {
      if (kind.javaType().descriptorString().equals(element)) {
        element = kind.javaType().getName();
      }
    }
    return element.replaceFirst("^L(.*);$", "$1") + "[]".repeat(dimensions);
  }

  /** The plan of a class whose form needs no further detail. */
  public static Plan of(Form form, Class<?> type) {
    return new Plan(form, type.getName(), List.of(), List.of());
  }
}
