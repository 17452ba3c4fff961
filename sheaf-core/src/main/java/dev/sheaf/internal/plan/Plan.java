package dev.sheaf.internal.plan;

import java.util.List;

/**
 * All that a stream says about one class: enough to find its values in a frame without it.
 *
 * @param name the class's name, as {@link Class#getName} gives it
 * @param layers the class and its ancestors, topmost first, where the form has any
 * @param constants the names of an enum's constants, or an Externalizable's declared {@code
 *     serialVersionUID}
 */
public record Plan(Form form, String name, List<Layer> layers, List<String> constants) {
  /** Generated code for more would pass the JVM's limits. */
  public static final int MAX_FIELDS = 4000;

  /** A layer without fields takes time to read but no data, so their number needs a bound. */
  public static final int MAX_LAYERS = 64;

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
    SCALA_COLLECTION("as a Scala collection");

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

  /** The name, but for an array as in source: {@code int[][]} for {@code [[I}. */
  public String typeName() {
    if (form != Form.ARRAY) {
      return name;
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
