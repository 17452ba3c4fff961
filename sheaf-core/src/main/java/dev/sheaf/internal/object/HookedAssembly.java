package dev.sheaf.internal.object;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.cycle.PartSupplier;
import dev.sheaf.internal.graph.BuildSite;
import dev.sheaf.internal.reflect.JdkClasses;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes an object that has hooks or has changed, from the boxed parts of its {@link Script}s. */
final class HookedAssembly implements Assembly {
  private static final Pattern LIBRARY_TABLE =
      Pattern.compile(
          "(scala|com\\.google\\.common)\\..*([Ss]et|[Mm]ap|Table|DefaultSerializationProxy).*");

  private final ClassInfo layout;
  private final List<FieldBinding.Layer> layers;
  private final AddedFields added;
  private final BuildSite site;

  private final @Nullable HookInput[] inputs;
  private final @Nullable UnpairedReadHooks[] unpaired;

  /**
   * Classes that were added to the hierarchy and ask to be told, by the stored layer that they come
   * before.
   */
  private final Map<Integer, List<MethodHandle>> noDataHooks = new HashMap<>();

  private final Stage stage;
  private final Hooks hooks;

  /** Whether the object's identity is known only once it has all its parts. */
  private final boolean madeLast;

  private final boolean hashes;

  /** How many of the first layers are of parents whose state a subclass's hooks may rebuild. */
  private final int parentLayers;

  HookedAssembly(ClassInfo layout, FieldBinding binding, BuildSite site) {
    this.layout = layout;
    this.layers = binding.layers;
    added = binding.added;
    this.site = site;
    madeLast = layout.type.isRecord() || layout.readResolve != null;
    hashes =
        LIBRARY_TABLE.matcher(layout.type.getName()).matches()
            || (JavaCodec.mayHash(layout.type) && ObjectCodecs.needsJava(layout.type));
    inputs = new HookInput[layers.size()];
    unpaired =
        layers.stream()
            .map(layer -> UnpairedReadHooks.of(layout, layer.local()))
            .toArray(UnpairedReadHooks[]::new);
    stage = madeLast ? Stage.STORES : layout.hasReadHooks() ? Stage.RUNS_HOOKS : Stage.FIELDS;
    boolean leads =
        layout.layers.stream()
            .anyMatch(
                layer ->
                    layer.readObject() != null && !JdkClasses.isLibrary(layer.owner().getName()));
    boolean resolves = layout.readResolve != null && !JdkClasses.isLibrary(layout.type.getName());
    hooks = leads ? Hooks.AROUND_PARTS : resolves ? Hooks.AFTER_PARTS : Hooks.NONE;
    List<ClassInfo.@Nullable Layer> stored =
        layers.stream().map(FieldBinding.Layer::local).toList();
    parentLayers = countParentLayers(stored);
    int next = 0;
    for (ClassInfo.Layer local : layout.layers) {
      if (stored.contains(local)) {
        next = stored.indexOf(local) + 1;
      } else if (local.readObjectNoData() != null) {
        noDataHooks.computeIfAbsent(next, key -> new ArrayList<>()).add(local.readObjectNoData());
      }
    }
  }

  private static int countParentLayers(List<ClassInfo.@Nullable Layer> layers) {
    int parents = 0;
    for (ClassInfo.Layer layer : layers) {
      if (layer == null || layer.owner().isInterface()) {
        return 0;
      } else if (!Serializable.class.isAssignableFrom(layer.owner())) {
        parents++;
      } else if (layer.writeObject() != null && layer.readObject() != null) {
        return parents;
      }
    }
    return 0;
  }

  @Override
  public Stage stage() {
    return stage;
  }

  @Override
  public Hooks hooks() {
    return hooks;
  }

  @Override
  public boolean fills() {
    return !madeLast;
  }

  @Override
  public int needs(@Nullable Object[] parts) {
    return madeLast ? parts.length : 0;
  }

  @Override
  public @Nullable Object create(@Nullable Object[] parts) {
    if (layout.type.isRecord()) {
      return resolve(layout.construct(components(parts)));
    }
    Object object = layout.create();
    return madeLast ? resolve(restore(object, parts, PartSupplier.WHOLE)) : object;
  }

  @Override
  public void fill(Object target, @Nullable Object[] parts) {
    if (!madeLast) {
      restore(target, parts, PartSupplier.WHOLE);
    }
  }

  /** Sets fields ahead of the hooks, since others in a cycle may hash the object by them. */
  @Override
  public void prefill(Object target, @Nullable Object[] parts) {
    for (int i = 0, start = 0; i < layers.size(); start = endOfLayer(parts, start), i++) {
      int values = startOfValues(parts, start);
      if (values > 0) {
        layers.get(i).assign(target, parts, values, site);
      }
    }
  }

  @Override
  public void replace(Object target, Object old, @Nullable Object replacement) {
    OpenFields.replace(target, old, replacement);
  }

  @Override
  public boolean holds(Object target, @Nullable Object[] parts) {
    return !layout.type.isRecord()
        || target.getClass() != layout.type
        || layout.keepsContainers(target, components(parts));
  }

  /**
   * The parts that may be hashed. Scala's and Guava's tables write their keys one by one, or in an
   * array or a list.
   */
  @Override
  public List<@Nullable Object> keys(@Nullable Object[] parts) {
    List<@Nullable Object> keys = new ArrayList<>();
    if (hashes) {
      for (Object part : parts) {
        if (part instanceof Object[] array) {
          Collections.addAll(keys, array);
        } else {
          keys.add(part);
        }
      }
    }
    return keys;
  }

  @Override
  public boolean replacesItself() {
    return layout.hooked && ReplacedCodec.applies(layout.type);
  }

  @Override
  public boolean showsEarly() {
    return !layout.type.isRecord() && stage != Stage.FIELDS;
  }

  @Override
  public Object blank() {
    return layout.create();
  }

  @Override
  public @Nullable Object createEarly(
      @Nullable Object blank, @Nullable Object[] parts, PartSupplier supply) {
    Object object = blank != null ? blank : blank();
    supply.show(object);
    return resolve(restore(object, parts, supply));
  }

  private Object restore(Object object, @Nullable Object[] parts, PartSupplier supply) {
    // In Java such hooks start from what the constructor left, and may add to it.
    int late =
        parentLayers > 0 && !supply.isPrefilled() && hasMoreThanFields(parts) ? parentLayers : 0;
    List<Runnable> afterHooks = late == 0 ? List.of() : new ArrayList<>();
    for (int i = 0, start = 0; i < layers.size(); i++) {
      start = i == 0 ? 0 : endOfLayer(parts, start);
      tellOfNoData(object, i);
      FieldBinding.Layer layer = layers.get(i);
      ClassInfo.Layer local = layer.local();
      if (i < late && startOfValues(parts, start) > 0) {
        afterHooks.add(layer.readLate(object, parts, startOfValues(parts, start), supply, site));
      } else if (local != null && local.readObject() != null) {
        runHook(i, local.readObject(), object, parts, start, supply);
      } else if (startOfValues(parts, start) > 0) {
        layer.read(object, parts, startOfValues(parts, start), supply, site);
      } else if (!layer.readLoose(object, parts, start, supply, site)) {
        throw site.failure(
            layout.type, "has no readObject, and its writeObject did not write its fields", null);
      }
      // Java also builds what a hook leaves unread.
      for (int part = start;
          supply != PartSupplier.WHOLE && parts[part] != Script.Mark.END;
          part++) {
        if (parts[part] instanceof Draft) {
          supply.get(parts[part]);
        }
      }
    }
    for (int i = 0; i < afterHooks.size(); i++) {
      afterHooks.get(i).run();
    }
    tellOfNoData(object, layers.size());
    added.fill(object, site);
    return object;
  }

  private void runHook(
      int index,
      MethodHandle hook,
      Object object,
      @Nullable Object[] parts,
      int start,
      PartSupplier supply) {
    FieldBinding.Layer layer = layers.get(index);
    HookInput known = inputs[index];
    HookInput input = known != null ? known : HookInput.of(layer, site);
    inputs[index] = input;
    UnpairedReadHooks alone = unpaired[index];
    if (alone == null) {
      input.replay(hook, object, parts, start, supply);
    } else {
      alone.run(
          object,
          () -> input.replay(hook, object, parts, start, supply),
          () -> layer.read(object, parts, startOfValues(parts, start), supply, site));
    }
  }

  private boolean hasMoreThanFields(@Nullable Object[] parts) {
    for (int i = 0, start = 0; i < layers.size(); start = endOfLayer(parts, start), i++) {
      if (parts[start] != Script.Mark.FIELDS
          || parts[start + 1 + layers.get(i).size()] != Script.Mark.END) {
        return true;
      }
    }
    return false;
  }

  private void tellOfNoData(Object object, int nextLayer) {
    if (noDataHooks.isEmpty()) {
      return;
    }
    for (MethodHandle hook : noDataHooks.getOrDefault(nextLayer, List.of())) {
      try {
        hook.invokeExact(object);
      } catch (Throwable t) {
        throw UserCode.failure(site, layout.type, "readObjectNoData", t);
      }
    }
  }

  /** Where the field values of the layer at {@code start} are, or zero if it has none. */
  static int startOfValues(@Nullable Object[] parts, int start) {
    while (parts[start] != Script.Mark.FIELDS && parts[start] != Script.Mark.END) {
      start++;
    }
    return parts[start] == Script.Mark.FIELDS ? start + 1 : 0;
  }

  private static int endOfLayer(@Nullable Object[] parts, int start) {
    while (parts[start] != Script.Mark.END) {
      start++;
    }
    return start + 1;
  }

  private @Nullable Object[] components(@Nullable Object[] parts) {
    @Nullable Object[] components = layout.members.stream().map(AddedFields::absent).toArray();
    for (int i = 0, start = 0; i < layers.size(); start = endOfLayer(parts, start), i++) {
      FieldBinding.Layer layer = layers.get(i);
      int values = startOfValues(parts, start);
      for (int field = 0; values > 0 && field < layer.size(); field++) {
        Object value = parts[values + field];
        if (layer.targets[field] != null && value != Draft.ABSENT) {
          components[layout.members.indexOf(layer.targets[field])] =
              layer.convert(field, value, site);
        }
      }
    }
    return components;
  }

  private @Nullable Object resolve(Object object) {
    if (layout.readResolve == null) {
      return object;
    }
    try {
      return (Object) layout.readResolve.invokeExact(object);
    } catch (Throwable t) {
      throw UserCode.failure(site, layout.type, "readResolve", t);
    }
  }
}
