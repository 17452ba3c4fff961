package dev.sheaf.sql.internal.stored;

import static dev.sheaf.sql.internal.function.Trait.NULLABLE;
import static dev.sheaf.sql.internal.function.Trait.TOTAL;
import static dev.sheaf.sql.internal.stored.StoredValues.step;

import dev.sheaf.internal.codec.ClassFreeCatalog;
import dev.sheaf.internal.plan.ClassFreeView;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredRows;
import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.type.Slot;
import dev.sheaf.sql.internal.type.SqlType.Scalar;
import dev.sheaf.sql.internal.type.SqlType.Struct;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers the fields of all the classes and row schemas that stand in one column. */
final class StructFields {
  /** The field that tells classes with the same fields apart. */
  static final String CLASS = "@class";

  private static final String ENUMERATION = "scala.Enumeration$Val";

  private final ClassFreeCatalog catalog;
  private final Map<ByteBuffer, StoredObject> rowSchemas;
  private final Map<String, Held> columns = new LinkedHashMap<>();

  /** The fields that an object may lack although it has a value for them. */
  private final Set<String> unsure = new HashSet<>();

  /** Scala's lazy values. Another class, or version, may have a plain field of such a name. */
  private final Set<String> lazy = new HashSet<>();

  private final Map<Set<String>, String> classByFields = new HashMap<>();
  private boolean hasLookalikes;
  private boolean isEnumeration;
  private @Nullable String hooked;

  /** Takes the row schemas read so far, so that equal ones are one object. */
  StructFields(ClassFreeCatalog catalog, Map<ByteBuffer, StoredObject> rowSchemas) {
    this.catalog = catalog;
    this.rowSchemas = rowSchemas;
  }

  void addClass(Outline.Node type) {
    Plan plan = type.plan();
    if (plan == null) { // Such as a map's entry.
      type.places().forEach((step, held) -> column(step.replace(".", "")).addAll(held));
    } else if (plan.name().equals(StoredRows.ROW)) {
      addRows(type);
    } else {
      addFields(type, plan);
    }
  }

  private void addRows(Outline.Node type) {
    List<byte[]> definitions =
        type.at(".schema").stream().flatMap(schema -> schema.notes().stream()).toList();
    for (byte[] each : definitions) {
      addRow(rowSchemas.computeIfAbsent(ByteBuffer.wrap(each), key -> catalog.rowSchema(each)));
    }
    if (definitions.isEmpty()) {
      hooked = "a Row whose schema is null";
    }
  }

  void addRow(StoredObject schema) {
    for (int i = 0; i < schema.names().size(); i++) {
      column(schema.names().get(i)).addDeclared(schema.parts().get(i));
    }
    unsure.addAll(schema.names());
  }

  private void addFields(Outline.Node type, Plan plan) {
    lazy.addAll(type.textNotes());
    Set<String> hidden = new HashSet<>(type.textNotes());
    if (plan.layers().stream().anyMatch(layer -> layer.owner().equals(ENUMERATION))) {
      isEnumeration = true; // Scala finds most names by reflection, and leaves the field null.
      hidden.addAll(List.of("name", "scala$Enumeration$$outerEnum"));
    }
    Set<String> names = new HashSet<>();
    for (Plan.Field each : ClassFreeView.of(plan).fields()) {
      String name = Plan.sourceName(each.name());
      Plan.@Nullable Field field = plan.field(name);
      if (field != null && !hidden.contains(name) && !Plan.isSynthetic(name)) {
        column(name).addField(type, field);
        names.add(name);
      }
    }
    String className = Plan.sourceName(plan.name());
    hasLookalikes |= !classByFields.computeIfAbsent(names, key -> className).equals(className);
    if (plan.isScripted()) {
      unsure.addAll(names);
      if (type.places().keySet().stream().anyMatch(step -> !isField(plan, step))) {
        hooked = "what the writeObject of " + plan.name() + " wrote beside its fields";
      }
    }
  }

  private static boolean isField(Plan plan, String step) {
    return plan.fields().stream().anyMatch(field -> step.equals("." + field.name()));
  }

  private Held column(String name) {
    return columns.computeIfAbsent(name, unused -> new Held(catalog));
  }

  List<Struct.Field> toList(Function<Held, Slot> typing) {
    List<Struct.Field> fields = new ArrayList<>();
    columns.forEach(
        (name, held) -> {
          boolean id = isEnumeration && name.equals("i") && !columns.containsKey("id");
          Slot slot =
              lazy.contains(name)
                  ? Slot.unsupported(
                      "it is a lazy val in some records, which may not have been computed")
                  : typing.apply(held);
          fields.add(new Struct.Field(id ? "id" : name, slot.after(getter(name))));
        });
    if (hasLookalikes) {
      fields.add(new Struct.Field(CLASS, classOfHolder()));
    }
    if (hooked != null) {
      Slot written = Slot.unsupported("it holds " + hooked).after(step("written"));
      fields.add(new Struct.Field(StoredObject.WRITTEN, written));
    }
    return fields;
  }

  static Slot classOfHolder() {
    return Slot.of(Scalar.STRING, true, step("className"));
  }

  static SqlFunction unsureGetter(String name) {
    return SqlFunction.getter(name, step("unsureField").handle().bindTo(name), NULLABLE);
  }

  private SqlFunction getter(String name) {
    return unsure.contains(name)
        ? unsureGetter(name)
        : SqlFunction.getter(name, step("field").handle().bindTo(name), TOTAL, NULLABLE);
  }
}
