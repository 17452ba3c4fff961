package dev.sheaf.sql.internal.stored;

import dev.sheaf.internal.codec.ClassFreeCatalog;
import dev.sheaf.internal.plan.Appearance;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject.Shape;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeSet;

/** All that one column holds, in any of the files, once its wrappers are opened. */
final class Held {
  private static final String TEXT = String.class.getName();

  /** The names of the classes of single values. An enum counts as {@code String}. */
  final Set<String> values = new TreeSet<>();

  /** The names of the element types of primitive arrays. */
  final Set<String> primitiveArrays = new TreeSet<>();

  final Set<Outline.Node> lists = new LinkedHashSet<>();
  final Set<Outline.Node> maps = new LinkedHashSet<>();
  final Set<Outline.Node> objects = new LinkedHashSet<>();

  /** As fields declare the column, which is all that is known of one that was always null. */
  final Set<String> declared = new TreeSet<>();

  boolean wrapped;
  private final Set<Outline.Node> seen = new LinkedHashSet<>();
  private final ClassFreeCatalog catalog;

  Held(ClassFreeCatalog catalog) {
    this.catalog = catalog;
  }

  void addField(Outline.Node owner, Plan.Field field) {
    if (field.kind() == Kind.REFERENCE) {
      declared.add(field.type());
      addAll(owner.at("." + field.name()));
    } else {
      values.add(field.kind().box().getName());
    }
  }

  void addAll(Collection<Outline.Node> types) {
    for (Outline.Node type : types) {
      if (seen.add(type)) {
        add(type);
      }
    }
  }

  private void add(Outline.Node type) {
    Shape shape = catalog.shapeOf(type);
    if (shape == null) {
      String name = ClassFreeCatalog.classNameOf(type);
      boolean array = name.endsWith("[]");
      (array ? primitiveArrays : values).add(array ? name.replace("[]", "") : name);
    } else if (shape != Shape.ALIAS) {
      (shape == Shape.FIELDS ? objects : shape == Shape.ELEMENTS ? lists : maps).add(type);
    } else {
      wrapped = true;
      Plan plan = type.plan();
      if (plan != null && plan.form() == Plan.Form.ENUM) {
        values.add(TEXT);
      } else {
        addParts(type, 0, 1);
      }
    }
  }

  /** Adds every {@code stride}-th part of a container or a wrapper, from the {@code first} on. */
  void addParts(Outline.Node type, int first, int stride) {
    Plan plan = type.plan();
    if (plan != null && (plan.form() == Plan.Form.FIELDS || plan.form() == Plan.Form.SINGLETON)) {
      var fields = Appearance.of(plan).fields();
      for (int i = first; i < fields.size(); i += stride) {
        addAll(type.at("." + fields.get(i).name()));
        if (fields.get(i).kind() != Kind.REFERENCE) {
          addField(type, fields.get(i));
        }
      }
    } else if (stride == 2) {
      addAll(type.at(first == 0 ? "{key}" : "{value}"));
    } else {
      boolean alias = catalog.shapeOf(type) == Shape.ALIAS;
      type.places()
          .forEach((step, types) -> addAll(alias || step.startsWith("[") ? types : Set.of()));
    }
  }
}
