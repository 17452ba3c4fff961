package dev.sheaf.internal.object;

import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.graph.Assembly;
import dev.sheaf.internal.graph.ClassFreeCodec;
import dev.sheaf.internal.graph.Draft;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.plan.Appearance;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredRows;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an object that no hook wrote, or a singleton, in its {@link Appearance}. */
public final class ClassFreeFields extends ClassFreeCodec {
  private final Plan plan;

  public ClassFreeFields(Plan plan) {
    super(plan, plan.form() == Plan.Form.SINGLETON ? Nature.VALUE : Nature.OBJECT);
    this.plan = plan;
  }

  @Override
  public boolean keepsField(String name) {
    return plan.storesPlainly(name)
        && !plan.name().equals(StoredRows.ROW)
        && Appearance.of(plan).shape() == StoredObject.Shape.FIELDS;
  }

  @Override
  public ValueReader reader(ReadSite site) {
    List<Plan.Field> fields = plan.fields();
    Source[] columns =
        fields.stream().map(field -> FieldColumns.source(field, site)).toArray(Source[]::new);
    Kind[] kinds = fields.stream().map(Plan.Field::kind).toArray(Kind[]::new);
    Assembly assembly = assembly(fields);
    return ValueReader.ofEach(
        () -> {
          @Nullable Object[] values = new Object[columns.length];
          for (int i = 0; i < values.length; i++) {
            Object value = FieldColumns.read(kinds[i], columns[i]);
            values[i] = value == Draft.ABSENT ? null : value;
          }
          return site.assemble(assembly, values);
        },
        columns);
  }

  private Assembly assembly(List<Plan.Field> stored) {
    Appearance appearance = Appearance.of(plan);
    StoredObject.Shape shape = appearance.shape();
    List<String> names =
        shape == StoredObject.Shape.FIELDS
            ? appearance.fields().stream().map(field -> Plan.sourceName(field.name())).toList()
            : List.of();
    if (plan.name().equals(StoredRows.ROW)) {
      return assembly(
          plan.name(),
          shape,
          (to, values) -> StoredRows.name(to.fill(names, Arrays.asList(values))));
    }
    if (shape == StoredObject.Shape.FIELDS && names.size() == stored.size()) {
      return assembly(plan.name(), shape, (to, values) -> to.fill(names, Arrays.asList(values)));
    }
    int[] shown = appearance.fields().stream().mapToInt(stored::lastIndexOf).toArray();
    int count = shape == StoredObject.Shape.ALIAS ? 1 : shown.length;
    return assembly(
        plan.name(),
        shape,
        (to, values) -> {
          @Nullable Object[] parts = new Object[count];
          for (int i = 0; i < shown.length; i++) {
            int part = Math.min(i, count - 1); // An alias is the first of its fields that is set.
            parts[part] = parts[part] == null ? values[shown[i]] : parts[part];
          }
          to.fill(names, Arrays.asList(parts));
        });
  }
}
