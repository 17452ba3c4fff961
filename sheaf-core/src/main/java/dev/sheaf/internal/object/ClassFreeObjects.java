package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.Assembly;
import dev.sheaf.internal.graph.ClassFreeCodec;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.Draft;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredObject.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Class-free codecs for objects that were stored by their fields, their hooks or Java's streams.
 */
public final class ClassFreeObjects {
  private ClassFreeObjects() {}

  /** For every form that is written as a {@link Script}. */
  public static Codec of(Plan plan) {
    List<Plan.Layer> layers =
        plan.form() == Plan.Form.FIELDS
            ? plan.layers()
            : List.of(new Plan.Layer(plan.name(), true, List.of()));
    return new ClassFreeCodec(plan, Codec.Nature.OBJECT) {
      @Override
      public boolean keepsField(String name) {
        return plan.storesPlainly(name);
      }

      @Override
      public ValueReader reader(ReadSite site) {
        Assembly assembly =
            assembly(plan.name(), Shape.FIELDS, (object, steps) -> fill(object, layers, steps));
        List<Script.Reader> scripts =
            layers.stream().map(layer -> new Script.Reader(layer, field -> true, site)).toList();
        return ValueReader.of(
            () -> {
              List<@Nullable Object> steps = new ArrayList<>();
              for (Script.Reader script : scripts) {
                script.readInto(steps);
              }
              return site.assemble(assembly, steps.toArray());
            },
            Script.Reader.skipper(scripts));
      }
    };
  }

  private static void fill(StoredObject object, List<Plan.Layer> layers, @Nullable Object[] steps) {
    List<String> names = new ArrayList<>();
    List<@Nullable Object> parts = new ArrayList<>();
    int layer = 0;
    for (int i = 0; i < steps.length; ) {
      Object step = steps[i++];
      if (step == Script.Mark.END) {
        layer++;
      } else if (step == Script.Mark.FIELDS) {
        for (Plan.Field field : layers.get(layer).fields()) {
          Object value = steps[i++];
          if (value != Draft.ABSENT) {
            names.add(field.name());
            parts.add(value);
          }
        }
      } else {
        names.add(StoredObject.WRITTEN);
        parts.add(step instanceof Script.Block block ? block.bytes() : step);
      }
    }
    object.fill(names, parts);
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
}
