package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.CodecCatalog.Refusal;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.DeclaredFields;
import dev.sheaf.internal.reflect.JdkClasses;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What reflection says of a class that is stored by its fields: its plan, with handles to act. */
final class ClassInfo {

  /**
   * This class's hooks drop a field under any serializer but Java's, after which it cannot be
   * serialized again.
   */
  private static final String RANGE_PARTITIONER = "org.apache.spark.RangePartitioner";

  final Class<?> type;
  private final Plan.Form form;
  final Convention convention;

  /** False where the class has hooks that are skipped. */
  final boolean hooked;

  final List<Layer> layers = new ArrayList<>();
  final List<StoredField> members;
  final @Nullable MethodHandle readResolve;

  /** {@code () Object}; for a record, its canonical constructor with each parameter as its kind. */
  final MethodHandle creator;

  private @Nullable MethodHandle spreadCreator;

  /** What one class of the hierarchy declares. */
  record Layer(
      Class<?> owner,
      List<StoredField> members,
      @Nullable MethodHandle writeObject,
      @Nullable MethodHandle readObject,
      @Nullable MethodHandle readObjectNoData) {

    Plan.Layer plan() {
      return new Plan.Layer(
          owner.getName(), writeObject != null, members.stream().map(each -> each.plan).toList());
    }
  }

  /** A class whose one pair of methods writes and reads all of it. */
  ClassInfo(
      Class<?> type, Plan.Form form, Convention convention, MethodHandle write, MethodHandle read) {
    this.type = type;
    this.form = form;
    this.convention = convention;
    hooked = true;
    layers.add(new Layer(type, List.of(), write, read, null));
    members = List.of();
    readResolve = isSerializable(type) ? ReflectionFactories.hook("readResolve", type) : null;
    creator = Instantiators.likeKryo(type);
  }

  /** A class with all its hooks. */
  ClassInfo(Class<?> type) throws Refusal {
    this(type, Convention.SHEAF, true, null);
  }

  /**
   * A class by its fields.
   *
   * @param hooked whether {@code writeObject} and {@code readObject} run
   * @param first a layer of other methods that run ahead of the fields
   */
  ClassInfo(Class<?> type, Convention convention, boolean hooked, @Nullable Layer first)
      throws Refusal {
    this.type = type;
    this.form = Plan.Form.FIELDS;
    this.convention = convention;
    this.hooked = hooked;
    boolean serializable = isSerializable(type);
    readResolve = serializable ? ReflectionFactories.hook("readResolve", type) : null;
    if (type.isRecord()) {
      layers.add(new Layer(type, components(type), null, null, null));
      creator = canonicalConstructor(type, layers.get(0).members);
    } else {
      MethodHandle inherited = serializable ? Instantiators.byAncestor(type) : null;
      for (Class<?> at = type; at != Object.class; at = at.getSuperclass()) {
        addLayer(at, inherited != null);
      }
      creator = creator(inherited);
      Layer refill = convention == Convention.KRYO ? KryoCollections.refill(type) : null;
      if (refill != null) {
        layers.add(refill);
      }
    }
    if (first != null) {
      layers.add(0, first);
    }
    members = layers.stream().flatMap(layer -> layer.members.stream()).toList();
    if (members.size() > Plan.MAX_FIELDS) {
      throw new Refusal("has " + members.size() + " fields, and the limit is " + Plan.MAX_FIELDS);
    }
    if (layers.size() > Plan.MAX_LAYERS) {
      throw new Refusal(
          "is " + layers.size() + " classes deep, and the limit is " + Plan.MAX_LAYERS);
    }
  }

  Plan plan() {
    return new Plan(
        form,
        type.getName(),
        layers.stream().map(Layer::plan).toList(),
        form == Plan.Form.EXTERNALIZABLE ? declaredVersion() : List.of());
  }

  /**
   * The declared {@code serialVersionUID}, if any. It is the only way for a class to say that what
   * its hook writes has changed.
   */
  private List<String> declaredVersion() {
    boolean declared =
        Stream.of(type.getDeclaredFields())
            .anyMatch(field -> field.getName().equals("serialVersionUID"));
    return declared
        ? List.of(String.valueOf(ObjectStreamClass.lookup(type).getSerialVersionUID()))
        : List.of();
  }

  /** A new instance of a class that is not a record. */
  Object create() {
    try {
      return (Object) creator.invokeExact();
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
  }

  /** A new instance of a record. */
  Object construct(@Nullable Object[] components) {
    try {
      MethodHandle spreader = spreadCreator;
      if (spreader == null) {
        spreadCreator = spreader = creator.asSpreader(Object[].class, members.size());
      }
      return (Object) spreader.invokeExact(components);
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
  }

  /** Whether a record shows all that its containers hold. It may have copied them too early. */
  boolean keepsContainers(Object record, @Nullable Object[] components) {
    for (int i = 0; i < components.length; i++) {
      Object given = components[i];
      if ((given instanceof Collection || given instanceof Map || given instanceof Object[])
          && sizeOf(members.get(i).get(record)) != sizeOf(given)) {
        return false;
      }
    }
    return true;
  }

  /** How many elements a container has; of an array, those that are set. */
  private static long sizeOf(@Nullable Object container) {
    if (container instanceof Object[] array) {
      return Stream.of(array).filter(Objects::nonNull).count();
    }
    return container instanceof Map<?, ?> map
        ? map.size()
        : container instanceof Collection<?> collection ? collection.size() : -1;
  }

  boolean isFlat() {
    return !hasWriteHooks() && members.stream().noneMatch(each -> each.kind() == Kind.REFERENCE);
  }

  boolean hasWriteHooks() {
    return layers.stream().anyMatch(layer -> layer.writeObject != null)
        || members.stream().anyMatch(member -> !member.isReal() || member.unshared);
  }

  boolean hasReadHooks() {
    return readResolve != null || layers.stream().anyMatch(layer -> layer.readObject != null);
  }

  private static boolean isSerializable(Class<?> type) {
    return Serializable.class.isAssignableFrom(type);
  }

  private MethodHandle creator(@Nullable MethodHandle inherited) {
    boolean constructs = convention == Convention.KRYO || !hooked || !isSerializable(type);
    MethodHandle own = constructs ? Instantiators.byConstructor(type) : null;
    if (own == null) {
      return inherited != null ? inherited : Instantiators.bare(type);
    }
    boolean filledByHook = layers.stream().anyMatch(layer -> layer.readObject != null);
    return filledByHook && KryoCollections.isCollection(type) ? KryoCollections.emptied(own) : own;
  }

  private void addLayer(Class<?> owner, boolean builtByAncestor) throws Refusal {
    boolean serializable = isSerializable(owner);
    boolean setByConstructor = builtByAncestor && !serializable;
    if (setByConstructor
        && convention == Convention.JAVA
        && JavaView.lacksConstructor(type) == null) {
      return;
    }
    if (JdkClasses.isStateless(owner) && owner != type) {
      return;
    }
    if (JdkClasses.isLive(owner)) {
      boolean writable = JdkClasses.isInMemory(owner);
      if (setByConstructor && !(writable && convention == Convention.KRYO)) {
        return;
      }
      if (!writable) {
        throw Refusal.ofLive(
            (owner == type ? "is" : "extends " + owner.getName() + ",")
                + " a live resource. Make the field that holds it transient");
      }
    }
    if (setByConstructor && isLeftToConstructor(owner)) {
      return;
    }
    List<StoredField> fields =
        serializable ? persistentFields(owner) : declaredFields(owner, setByConstructor);
    Layer layer =
        serializable && hooked && !owner.getName().equals(RANGE_PARTITIONER)
            ? new Layer(
                owner,
                fields,
                ReflectionFactories.hook("writeObject", owner),
                ReflectionFactories.hook("readObject", owner),
                ReflectionFactories.noDataHook(owner))
            : new Layer(owner, fields, null, null, null);
    layers.add(0, layer);
  }

  /**
   * Whether a parent that is not Serializable comes back as new, as in Java: a JDK class whose
   * state a hook below has taken on, or a closed one. One that prints its contents holds data, like
   * {@code WeakHashMap}, and is not left out without such a hook.
   */
  private boolean isLeftToConstructor(Class<?> parent) {
    boolean closed =
        Stream.of(parent.getDeclaredFields())
            .anyMatch(field -> DeclaredFields.isStored(field) && !field.trySetAccessible());
    if (layers.stream().anyMatch(layer -> layer.writeObject != null)) {
      return closed || JdkClasses.isJdk(parent);
    }
    return closed
        && Stream.of(parent.getMethods())
            .filter(method -> method.getName().equals("toString"))
            .allMatch(method -> method.getDeclaringClass() == Object.class);
  }

  private List<StoredField> declaredFields(Class<?> owner, boolean omissible) throws Refusal {
    List<StoredField> fields = new ArrayList<>();
    for (Field field : owner.getDeclaredFields()) {
      if (DeclaredFields.isStored(field)) {
        fields.add(new StoredField(opened(field), omissible));
      }
    }
    return fields;
  }

  private List<StoredField> persistentFields(Class<?> owner) throws Refusal {
    List<Field> declared = List.of(owner.getDeclaredFields());
    if (declared.stream().noneMatch(field -> field.getName().equals("serialPersistentFields"))) {
      return declaredFields(owner, false);
    }
    List<StoredField> fields = new ArrayList<>();
    for (ObjectStreamField named : ObjectStreamClass.lookup(owner).getFields()) {
      Field real =
          declared.stream()
              .filter(field -> field.getName().equals(named.getName()))
              .filter(field -> field.getType() == named.getType())
              .filter(field -> !Modifier.isStatic(field.getModifiers()))
              .findAny()
              .orElse(null);
      fields.add(new StoredField(named, real == null ? null : opened(real)));
    }
    return fields;
  }

  private List<StoredField> components(Class<?> record) throws Refusal {
    List<StoredField> fields = new ArrayList<>();
    for (RecordComponent component : record.getRecordComponents()) {
      try {
        fields.add(new StoredField(opened(record.getDeclaredField(component.getName())), false));
      } catch (NoSuchFieldException e) {
        throw new Refusal("has no field for its component " + component.getName());
      }
    }
    return fields;
  }

  private Field opened(Field field) throws Refusal {
    Class<?> owner = field.getDeclaringClass();
    if (!field.trySetAccessible()) {
      throw new Refusal(
          (owner == type ? "is" : "extends " + owner.getName() + ", which is")
              + " not Serializable and keeps its fields closed in "
              + owner.getModule()
              + ". Give it a custom codec, or make the field that holds it transient");
    }
    return field;
  }

  private static MethodHandle canonicalConstructor(Class<?> record, List<StoredField> components)
      throws Refusal {
    try {
      Constructor<?> constructor =
          record.getDeclaredConstructor(
              components.stream().map(each -> each.type).toArray(Class<?>[]::new));
      constructor.trySetAccessible();
      List<Class<?>> kinds =
          components.stream().<Class<?>>map(each -> each.kind().javaType()).toList();
      return MethodHandles.lookup()
          .unreflectConstructor(constructor)
          .asFixedArity()
          .asType(MethodType.methodType(Object.class, kinds));
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw new Refusal("has a canonical constructor that cannot be called: " + e.getMessage());
    }
  }
}
