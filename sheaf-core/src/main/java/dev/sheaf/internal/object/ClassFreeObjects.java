package dev.sheaf.internal.object;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.graph.ClassFreeCodec;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.plan.ClassFreeView;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredObject.Shape;
import dev.sheaf.internal.plan.StoredRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a singleton, or an object that was stored by its fields or its hooks, without its class.
 */
public final class ClassFreeObjects extends ClassFreeCodec {
  private final Plan plan;
  private final ClassFreeView appearance;
  private final Assembly assembly;

  public ClassFreeObjects(Plan plan) {
    super(plan, plan.form() == Plan.Form.SINGLETON ? Nature.VALUE : Nature.OBJECT);
    this.plan = plan;
    appearance = ClassFreeView.of(plan);
    assembly =
        isScripted() ? assembly(plan.name(), Shape.FIELDS, this::fillAsWritten) : inAppearance();
  }

  /** For {@link JavaCodec}: an object with its class's name and no parts. */
  public static Codec ofJava() {
    return new ClassFreeCodec(JavaCodec.INSTANCE) {
      @Override
      public ValueReader reader(ReadSite site) {
        return JavaCodec.reader(
            site,
            bytes -> assembly(JavaStreams.classNameIn(bytes), Shape.FIELDS, (object, parts) -> {}));
      }
    };
  }

  public Shape shape() {
    return isScripted() ? Shape.FIELDS : appearance.shape();
  }

  @Override
  public boolean keepsField(String name) {
    return plan.storesPlainly(name)
        && !plan.name().equals(StoredRows.ROW)
        && shape() == Shape.FIELDS;
  }

  private boolean isScripted() {
    return layers().stream().anyMatch(Plan.Layer::scripted);
  }

  private List<Plan.Layer> layers() {
    return plan.form() == Plan.Form.FIELDS || plan.form() == Plan.Form.SINGLETON
        ? plan.layers()
        : List.of(new Plan.Layer(plan.name(), true, List.of()));
  }

  @Override
  public ValueReader reader(ReadSite site) {
    List<ScriptReader> scripts =
        layers().stream().map(layer -> new ScriptReader(layer, field -> true, site)).toList();
    Supplier<@Nullable Object[]> steps = ScriptReader.parts(scripts);
    return ValueReader.of(
        () -> site.assemble(assembly, steps.get()), ScriptReader.skipper(scripts));
  }

  private void fillAsWritten(StoredObject object, @Nullable Object[] steps) {
    List<String> names = new ArrayList<>();
    List<@Nullable Object> parts = new ArrayList<>();
    int layer = 0;
    for (int i = 0; i < steps.length; ) {
      Object step = steps[i++];
      if (step == Script.Mark.END) {
        layer++;
      } else if (step == Script.Mark.FIELDS) {
        for (Plan.Field field : layers().get(layer).fields()) {
          names.add(field.name());
          parts.add(valueOf(steps[i++]));
        }
      } else {
        if (step instanceof Script.Block block) {
          if (block.bytes().length > 0) {
            parts.add(block.bytes());
          }
          if (block.text() != null) {
            parts.add(block.text());
          }
        } else {
          parts.add(step);
        }
        names.addAll(Collections.nCopies(parts.size() - names.size(), StoredObject.WRITTEN));
      }
    }
    object.fill(names, parts);
  }

  /** Without hooks, each field has one position among the steps of every object. */
  private Assembly inAppearance() {
    List<Plan.@Nullable Field> byStep = new ArrayList<>();
    for (Plan.Layer layer : plan.layers()) {
      byStep.add(null); // The marks around each layer's fields.
      byStep.addAll(layer.fields());
      byStep.add(null);
    }
    int[] shown = new int[appearance.fields().size()];
    for (int i = 0; i < shown.length; i++) {
      shown[i] = byStep.indexOf(appearance.fields().get(i));
      byStep.set(shown[i], null); // A subclass may declare the very same field again.
    }
    Shape shape = appearance.shape();
    List<String> names =
        shape == Shape.FIELDS
            ? appearance.fields().stream().map(field -> Plan.sourceName(field.name())).toList()
            : List.of();
    int count = shape == Shape.ALIAS ? 1 : shown.length;
    boolean isRow = plan.name().equals(StoredRows.ROW);
    return assembly(
        plan.name(),
        shape,
        (object, steps) -> {
          @Nullable Object[] parts = new Object[count];
          for (int i = 0; i < Math.min(count, shown.length); i++) {
            parts[i] = valueOf(steps[shown[i]]);
          }
          object.fill(names, Arrays.asList(parts));
          if (isRow) {
            StoredRows.name(object);
          }
        });
  }

  private static @Nullable Object valueOf(@Nullable Object field) {
    return field == Draft.ABSENT ? null : field;
  }
}
