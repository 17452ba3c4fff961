package dev.sheaf.internal.plan;

import dev.sheaf.internal.plan.StoredObject.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a reader without the class shows one that is stored by its fields. Scala's options and small
 * maps, for example, are shown as values and maps, and not as their fields.
 *
 * @param fields the stored fields that are its parts, in order; an alias is the first, or null
 */
public record ClassFreeView(Shape shape, List<Plan.Field> fields) {
  private static final Pattern SCALA =
      Pattern.compile(
          "scala\\.(?:(?<alias>Some|None\\$|math\\.BigDecimal"
              + "|collection\\.\\w+\\.(?:WrappedArray|ArraySeq)\\$of\\w+)"
              + "|collection\\.immutable\\.(?:(?<entries>Map\\$(?:Map\\d|EmptyMap\\$))"
              + "|Set\\$(?:Set\\d|EmptySet\\$)|Nil\\$|Vector0\\$))");

  private static final List<String> WRAPPED =
      List.of("value", "bigDecimal", "array", "unsafeArray");

  /** Matches Guava's classes, also where Spark or Hadoop has shaded them. */
  private static final Pattern GUAVA =
      Pattern.compile(
          "(?:.*com\\.google\\.common|org\\.sparkproject\\.guava)\\."
              + "(?:base\\.(?:Present|Absent)|collect\\.Immutable(?:List|Set)\\$SerializedForm)");

  public static ClassFreeView of(Plan plan) {
    if (GUAVA.matcher(plan.name()).matches()) {
      return new ClassFreeView(Shape.ALIAS, plan.fields());
    }
    Matcher scala = SCALA.matcher(plan.name());
    if (!scala.matches()) {
      return new ClassFreeView(Shape.FIELDS, visibleFields(plan));
    }
    if (scala.group("alias") != null) {
      return new ClassFreeView(Shape.ALIAS, named(plan, WRAPPED));
    }
    boolean map = scala.group("entries") != null;
    List<String> names = new ArrayList<>();
    for (int i = 1; i <= 4; i++) {
      names.addAll(map ? List.of("key" + i, "value" + i) : List.of("elem" + i));
    }
    List<Plan.Field> parts = named(plan, names);
    return parts.size() < plan.fields().size() // Some other Scala's layout.
        ? new ClassFreeView(Shape.FIELDS, plan.fields())
        : new ClassFreeView(map ? Shape.ENTRIES : Shape.ELEMENTS, parts);
  }

  /**
   * A plan's fields, without the generic ones that a specialised Scala class leaves null in favour
   * of a primitive.
   */
  private static List<Plan.Field> visibleFields(Plan plan) {
    List<Plan.Field> fields = new ArrayList<>(plan.fields());
    for (Plan.Field field : plan.fields()) {
      String name = Plan.sourceName(field.name());
      if (!name.equals(field.name())) {
        fields.removeIf(generic -> generic.name().equals(name));
      }
    }
    return fields;
  }

  private static List<Plan.Field> named(Plan plan, List<String> names) {
    List<Plan.Field> fields = new ArrayList<>();
    for (String name : names) {
      plan.fields().stream()
          .filter(field -> Plan.unqualified(field.name()).equals(name))
          .forEach(fields::add);
    }
    return fields;
  }
}
