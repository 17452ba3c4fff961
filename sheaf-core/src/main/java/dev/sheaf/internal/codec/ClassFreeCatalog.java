package dev.sheaf.internal.codec;

import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.ClassFinder;
import dev.sheaf.internal.graph.ClassFreeCodec;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CodecCatalog;
import dev.sheaf.internal.graph.Decoder;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.object.ClassFreeObjects;
import dev.sheaf.internal.object.JavaCodec;
import dev.sheaf.internal.object.ReplacedCodec;
import dev.sheaf.internal.object.Sentinels;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.plan.StoredObject.Shape;
import dev.sheaf.internal.plan.StoredRows;
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads any stream with full descriptions from those alone. It loads none of the stream's classes,
 * runs no Java deserialization, and calls no {@code hashCode} or comparator.
 */
public final class ClassFreeCatalog implements CodecCatalog, ClassFinder {
  private static final int DEEPEST_SCHEMA = 100;
  private static final Codec ARRAYS = new ArrayCodec(Object[].class);

  private final Set<Plan> plans = new LinkedHashSet<>();
  private final int depth;

  public ClassFreeCatalog() {
    this(0);
  }

  private ClassFreeCatalog(int depth) {
    this.depth = depth;
  }

  /** The descriptions met so far. */
  public Set<Plan> plans() {
    return Collections.unmodifiableSet(plans);
  }

  @Override
  public Codec numbered(int number) {
    Codec codec = BuiltIns.numbered(number);
    if (codec instanceof ContainerCodec container) {
      return new ClassFreeContainer(container);
    }
    if (codec == JavaCodec.INSTANCE) {
      return ClassFreeObjects.ofJava();
    }
    if (codec == Sentinels.CODEC) {
      return new ClassFreeCodec(codec) {
        @Override
        public ValueReader reader(ReadSite site) {
          StringSource owners = site.strings();
          StringSource fields = site.strings();
          return ValueReader.ofEach(
              () -> alias(Object.class.getName(), owners.next() + "." + fields.next()),
              owners,
              fields);
        }
      };
    }
    if (codec.type() == Class.class) {
      return new ClassFreeCodec(codec) {
        @Override
        public ValueReader reader(ReadSite site) {
          StringSource names = site.strings();
          return ValueReader.ofEach(() -> alias(Class.class.getName(), names.next()), names);
        }
      };
    }
    return codec;
  }

  @Override
  public Codec withoutClass(Plan plan) {
    plans.add(plan);
    return switch (plan.form()) {
      case FIELDS, SINGLETON, EXTERNALIZABLE, WRITABLE, KRYO_SERIALIZABLE ->
          new ClassFreeObjects(plan);
      case ENUM -> enumeration(plan);
      case ARRAY -> array(plan);

      case SCHEMA -> schema(plan);
      case CUSTOM, KRYO_REGISTERED -> new ClassFreeContainer(plan, Places.of(""));
      case LAMBDA -> new ClassFreeContainer(plan, LambdaCodec.PLACES);
      case SCALA_COLLECTION -> new ClassFreeContainer(plan, ScalaCodecs.placesOf(plan.name()));
    };
  }

  /** The name of the class of one of a file's types. */
  public static String classNameOf(Outline.Node type) {
    Plan plan = type.plan();
    return plan != null ? plan.typeName() : BuiltIns.numbered(type.number()).type().getTypeName();
  }

  /** The shape in which a type is read, or null if it is read as one of the JDK's own values. */
  public @Nullable Shape shapeOf(Outline.Node type) {
    Plan plan = type.plan();
    Codec codec = plan == null ? numbered(type.number()) : withoutClass(plan);
    if (codec instanceof ClassFreeContainer container) {
      return container.storedShape();
    }
    if (plan == null) {
      return codec == ReplacedCodec.INSTANCE ? Shape.ALIAS : null;
    }
    return switch (plan.form()) {
      case ENUM -> Shape.ALIAS;
      case ARRAY -> Shape.ELEMENTS;
      default -> codec instanceof ClassFreeObjects objects ? objects.shape() : Shape.FIELDS;
    };
  }

  private static StoredObject alias(String className, @Nullable Object value) {
    return new StoredObject(className, Shape.ALIAS)
        .fill(List.of(), Collections.singletonList(value));
  }

  private static Codec enumeration(Plan plan) {
    List<StoredObject> constants =
        plan.constants().stream().map(name -> alias(plan.name(), name)).toList();
    return new ClassFreeCodec(plan, Codec.Nature.VALUE) {
      @Override
      public ValueReader reader(ReadSite site) {
        LongSource column = site.longs();
        return ValueReader.ofEach(
            () -> constants.get(ByteSource.checkCount(column.next(), constants.size() - 1)),
            column);
      }
    };
  }

  private Codec schema(Plan plan) {
    StoredObject opaque = new StoredObject(plan.name(), Shape.FIELDS);
    boolean ofRows = plan.name().equals(StoredRows.SCHEMA);
    return new ClassFreeCodec(plan, Codec.Nature.VALUE) {
      @Override
      public ValueReader reader(ReadSite site) {
        return SchemaCodec.reader(site, bytes -> ofRows ? rowSchema(bytes) : opaque);
      }
    };
  }

  /** Reads the definition of a {@code StructType}, as a stream or an outline's note has it. */
  public StoredObject rowSchema(byte[] definition) {
    if (depth == DEEPEST_SCHEMA) {
      throw new SheafException("A row's schema is over " + depth + " structs deep", null);
    }
    ClassFreeCatalog inner = new ClassFreeCatalog(depth + 1);
    try (Decoder decoder = new Decoder(inner).open(definition, 0, definition.length, inner)) {
      return StoredRows.schemaOf(decoder.read());
    }
  }

  private static Codec array(Plan plan) {
    return new ClassFreeCodec(plan, Codec.Nature.CONTAINER) {
      @Override
      public ValueReader reader(ReadSite site) {
        Assembly assembly =
            assembly(
                plan.typeName(),
                Shape.ELEMENTS,
                (array, parts) -> array.fill(List.of(), Arrays.asList((Object[]) parts[0])));
        ValueReader elements = ARRAYS.reader(site);
        return ValueReader.of(
            () -> site.assemble(assembly, new Object[] {elements.read()}), elements::skip);
      }
    };
  }

  @Override
  public Codec codecFor(Class<?> type) throws Refusal {
    throw new Refusal("cannot be written by a class-free reader");
  }

  @Override
  public Codec describedCodecFor(Class<?> type) throws Refusal {
    return codecFor(type);
  }

  /** Reached only for a class that the stream does not describe in full. */
  @Override
  public Class<?> find(String name) {
    throw new SheafException(
        "Cannot read " + name + " without its class: it is described only in brief", null);
  }

  @Override
  public void admit(Class<?> type) {}
}
