package dev.sheaf.sql.internal.stored;

import dev.sheaf.internal.codec.ClassFreeCatalog;
import dev.sheaf.internal.plan.ClassFreeView;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredObject.Shape;
import dev.sheaf.sql.internal.type.SqlType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The types that one column holds in any of the files, after unwrapping options and other wrappers.
 */
final class Held {
  private static final String TEXT = String.class.getName();
  static final String AVRO_TEXT = "org.apache.avro.util.Utf8";

  /** The classes in which a row holds each of Spark's types. */
  private static final Map<String, List<Class<?>>> ROW_VALUES =
      Map.ofEntries(
          Map.entry("NullType", List.of()),
          Map.entry("BooleanType", List.of(Boolean.class)),
          Map.entry("ByteType", List.of(Byte.class)),
          Map.entry("ShortType", List.of(Short.class)),
          Map.entry("IntegerType", List.of(Integer.class)),
          Map.entry("LongType", List.of(Long.class)),
          Map.entry("FloatType", List.of(Float.class)),
          Map.entry("DoubleType", List.of(Double.class)),
          Map.entry("DecimalType", List.of(BigDecimal.class)),
          Map.entry("StringType", List.of(String.class)),
          Map.entry("CharType", List.of(String.class)),
          Map.entry("VarcharType", List.of(String.class)),
          Map.entry("DateType", List.of(LocalDate.class, java.sql.Date.class)),
          Map.entry("TimestampType", List.of(Instant.class)),
          Map.entry("TimestampNTZType", List.of(LocalDateTime.class)));

  /** The names of the classes of single values. An enum counts as {@code String}. */
  final Set<String> values = new TreeSet<>();

  /** The names of the element types of primitive arrays. */
  final Set<String> primitiveArrays = new TreeSet<>();

  final Set<Outline.Node> lists = new LinkedHashSet<>();
  final Set<Outline.Node> maps = new LinkedHashSet<>();
  final Set<Outline.Node> objects = new LinkedHashSet<>();

  /** As fields declare the column, which is all that is known of one that was always null. */
  final Set<String> declared = new TreeSet<>();

  /** What the schemas of Spark's rows declare the column to hold. */
  final Set<StoredObject> rowArrays = new LinkedHashSet<>();

  final Set<StoredObject> rowMaps = new LinkedHashSet<>();
  final Set<StoredObject> rows = new LinkedHashSet<>();
  final Set<SqlType.Decimal> rowDecimals = new LinkedHashSet<>();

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

  /** Adds one of Spark's data types, as a row's schema has it. */
  void addDeclared(@Nullable Object declaration) {
    if (!(declaration instanceof StoredObject type)) {
      values.add(Object.class.getName());
      return;
    }
    wrapped = true;
    String name = type.className().replace("org.apache.spark.sql.types.", "").replace("$", "");
    if (ROW_VALUES.containsKey(name)) {
      ROW_VALUES.get(name).forEach(each -> values.add(each.getName()));
      if (type.part("precision") instanceof Integer precision
          && type.part("scale") instanceof Integer scale
          && scale >= 0) {
        rowDecimals.add(new SqlType.Decimal(precision, scale));
      }
      return;
    }
    switch (name) {
      case "BinaryType" -> primitiveArrays.add("byte");
      case "ArrayType" -> rowArrays.add(type);
      case "MapType" -> rowMaps.add(type);
      case "StructType" -> rows.add(type);
      default -> values.add(name);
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
      if (plan != null && (plan.form() == Plan.Form.ENUM || plan.name().equals(AVRO_TEXT))) {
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
      var fields = ClassFreeView.of(plan).fields();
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
