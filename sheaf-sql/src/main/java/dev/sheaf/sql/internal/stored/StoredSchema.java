package dev.sheaf.sql.internal.stored;

import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.internal.codec.ClassFreeCatalog;
import dev.sheaf.internal.plan.Appearance;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.type.JavaLeaves;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import dev.sheaf.sql.internal.type.SqlType.Struct;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one SQL type of the records of some object files, with the steps that read what a class-free
 * reader returns. What the files hold decides, in all the classes and versions that they have.
 */
public final class StoredSchema {
  /** The type of a column that holds only {@code byte[]}. Told from others by identity. */
  public static final SqlType BYTES = new SqlType.ArrayOf(leaf("byte"));

  /** Stops a map or a list that holds its like without end, as parsed JSON does. */
  private static final int DEEPEST_CONTAINER = 8;

  private static final Pattern GENERIC = Pattern.compile("([\\w.$]+)<([\\w.$]+)(?:, ([\\w.$]+))?>");

  private final ClassFreeCatalog catalog = new ClassFreeCatalog();
  private final Map<Set<Outline.Node>, Struct> structs = new ConcurrentHashMap<>();

  private StoredSchema() {}

  public static Slot of(Collection<Outline> files) {
    StoredSchema schema = new StoredSchema();
    Held records = new Held(schema.catalog);
    files.forEach(file -> records.addAll(file.roots()));
    return schema.slot(records, 0);
  }

  private Slot slot(Held held, int depth) {
    Slot opened = opened(held, depth);
    return held.wrapped ? opened.after(step("storedContent")) : opened;
  }

  private Slot opened(Held held, int depth) {
    boolean list = !held.lists.isEmpty() || !held.primitiveArrays.isEmpty();
    int kinds = 0;
    for (boolean present :
        List.of(list, !held.maps.isEmpty(), !held.objects.isEmpty(), !held.values.isEmpty())) {
      kinds += present ? 1 : 0;
    }
    if (kinds > 1) {
      return Slot.of(Scalar.OBJECT, true);
    } else if (depth > DEEPEST_CONTAINER) {
      return Slot.unsupported("it lies within more than " + DEEPEST_CONTAINER + " containers");
    } else if (list) {
      return array(held, depth);
    } else if (!held.maps.isEmpty()) {
      Slot keys = slot(parts(held, held.maps, 0, 2), depth + 1);
      Slot values = slot(parts(held, held.maps, 1, 2), depth + 1);
      return Slot.of(new SqlType.MapOf(keys, values), true, step("storedEntries"));
    } else if (!held.objects.isEmpty()) {
      return struct(held.objects);
    }
    return held.values.isEmpty() ? alwaysNull(held.declared) : value(held.values);
  }

  private Slot array(Held held, int depth) {
    Held elements = parts(held, held.lists, 0, 1);
    elements.values.addAll(held.primitiveArrays);
    boolean bytes = held.lists.isEmpty() && held.primitiveArrays.equals(Set.of("byte"));
    SqlType type = bytes ? BYTES : new SqlType.ArrayOf(slot(elements, depth + 1));
    return Slot.of(type, true, step("storedElements"));
  }

  private Held parts(Held holder, Set<Outline.Node> containers, int first, int stride) {
    Held parts = new Held(catalog);
    containers.forEach(container -> parts.addParts(container, first, stride));
    for (String declared : holder.declared) {
      Matcher generic = GENERIC.matcher(declared);
      if (generic.matches() && generic.group(2 + first) != null) {
        parts.declared.add(generic.group(2 + first));
      }
    }
    return parts;
  }

  private static Slot alwaysNull(Set<String> declared) {
    Set<String> known = new LinkedHashSet<>();
    for (String type : declared) {
      Matcher generic = GENERIC.matcher(type);
      boolean optional = generic.matches() && JavaLeaves.isOptional(generic.group(1));
      String name = optional ? generic.group(2) : type;
      if (JavaLeaves.of(name) != null) {
        known.add(name);
      }
    }
    return known.size() == 1 ? value(known) : Slot.of(Scalar.VOID, true);
  }

  private static Slot value(Set<String> classes) {
    SqlType common = null;
    for (String name : classes) {
      if (JavaLeaves.of(name) == null) {
        String what = name.equals(Object.class.getName()) ? "what Java serialization wrote" : name;
        return Slot.unsupported("it holds " + what + ", which has no SQL type");
      }
      common = common == null ? leaf(name).type() : wider(common, leaf(name).type());
    }
    if (classes.size() == 1) {
      return leaf(classes.iterator().next());
    } else if (common == null || common == Scalar.OBJECT) {
      return Slot.of(Scalar.OBJECT, true);
    }
    MethodHandle widen = step("widen").handle().bindTo(common);
    return Slot.of(common, true, new SqlFunction("storedWider", widen, NULLABLE));
  }

  /** Always nullable, as another version of the class may lack the field. */
  private static Slot leaf(String className) {
    Slot slot = JavaLeaves.of(className);
    return slot == null ? Slot.of(Scalar.VOID, true) : new Slot(slot.type(), true, slot.steps());
  }

  /** The type that holds every value of both exactly, or OBJECT. */
  private static SqlType wider(SqlType one, SqlType other) {
    if (one.equals(other)) {
      return one;
    } else if (!one.isNumeric() || !other.isNumeric()) {
      return Scalar.OBJECT;
    }
    if (!(one instanceof Scalar left && other instanceof Scalar right)) {
      return one.isFloating() || other.isFloating() ? Scalar.OBJECT : SqlType.Decimal.DEFAULT;
    }
    Scalar narrow = left.compareTo(right) < 0 ? left : right;
    Scalar wide = narrow == left ? right : left;
    if (wide.isFloating() && narrow == Scalar.BIGINT) {
      return Scalar.OBJECT;
    }
    return wide == Scalar.FLOAT && narrow == Scalar.INT ? Scalar.DOUBLE : wide;
  }

  private Slot struct(Set<Outline.Node> types) {
    Set<String> names =
        types.stream()
            .map(ClassFreeCatalog::classNameOf)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    for (Outline.Node type : types) {
      Plan plan = type.plan();
      String name = ClassFreeCatalog.classNameOf(type);
      if (plan != null && plan.fields().isEmpty() && isOpaque(plan)) {
        String form = plan.isScripted() ? "by its writeObject" : plan.form().phrase();
        return Slot.unsupported("it holds " + name + ", which is stored " + form);
      }
    }
    String name =
        names.stream()
            .map(each -> each.substring(each.lastIndexOf('.') + 1))
            .collect(Collectors.joining(" or "));
    return Slot.of(
        structs.computeIfAbsent(types, key -> new Struct(name, () -> fields(key))), true);
  }

  private static boolean isOpaque(Plan plan) {
    return plan.isScripted()
        || (plan.form() != Plan.Form.FIELDS && plan.form() != Plan.Form.SINGLETON);
  }

  private synchronized List<Struct.Field> fields(Set<Outline.Node> types) {
    Map<String, Held> columns = new LinkedHashMap<>();
    Set<String> hooked = new HashSet<>();
    for (Outline.Node type : types) {
      Plan plan = type.plan();
      if (plan == null) { // Such as a map's entry.
        type.places().forEach((step, held) -> column(columns, step.replace(".", "")).addAll(held));
        continue;
      }
      for (Plan.Field each : Appearance.of(plan).fields()) {
        String name = Plan.sourceName(each.name());
        Plan.@Nullable Field field = plan.field(name);
        if (field != null && !name.matches("this\\$\\d+|\\$outer|bitmap\\$.*")) {
          column(columns, name).addField(type, field);
          if (plan.isScripted()) {
            hooked.add(name);
          }
        }
      }
    }
    List<Struct.Field> fields = new ArrayList<>();
    columns.forEach(
        (name, held) ->
            fields.add(
                new Struct.Field(name, slot(held, 0).after(getter(name, hooked.contains(name))))));
    return fields;
  }

  private Held column(Map<String, Held> columns, String name) {
    return columns.computeIfAbsent(name, unused -> new Held(catalog));
  }

  private static SqlFunction getter(String name, boolean hooked) {
    return hooked
        ? new SqlFunction("." + name, step("hookedField").handle().bindTo(name), NULLABLE)
        : new SqlFunction("." + name, step("field").handle().bindTo(name), TOTAL, NULLABLE);
  }

  private static SqlFunction step(String name) {
    return SqlFunction.of(StoredValues.class, name);
  }
}
