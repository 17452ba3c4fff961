package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.Assembly;
import dev.sheaf.internal.graph.BuildSite;
import dev.sheaf.internal.graph.Draft;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes an object that has hooks or has changed, from the boxed parts of its {@link Script}s. */
final class Restorer implements Assembly {
  private static final Pattern LIBRARY_TABLE =
      Pattern.compile(
          "(scala|com\\.google\\.common)\\..*([Ss]et|[Mm]ap|Table|DefaultSerializationProxy).*");

  private final Layout layout;
  private final List<Binding.Layer> layers;
  private final BuildSite site;

  private final @Nullable HookInput[] inputs;

  /** Classes that were added to the hierarchy, and ask to be told. */
  private final List<MethodHandle> noDataHooks = new ArrayList<>();

  /** Whether the object's identity is known only once it has all its parts. */
  private final boolean madeLast;

  private final boolean hashes;

  Restorer(Layout layout, Binding binding, BuildSite site) {
    this.layout = layout;
    this.layers = binding.layers;
    this.site = site;
    madeLast = layout.type.isRecord() || layout.readResolve != null;
    hashes = LIBRARY_TABLE.matcher(layout.type.getName()).matches();
    inputs = new HookInput[layers.size()];
    for (Layout.Layer local : layout.layers) {
      if (local.readObjectNoData() != null
          && layers.stream().noneMatch(layer -> local.equals(layer.local()))) {
        noDataHooks.add(local.readObjectNoData());
      }
    }
  }

  @Override
  public Stage stage() {
    return madeLast ? Stage.STORES : layout.hasReadHooks() ? Stage.RUNS_HOOKS : Stage.FIELDS;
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
    return madeLast ? resolve(restore(object, parts)) : object;
  }

  @Override
  public void fill(Object target, @Nullable Object[] parts) {
    if (!madeLast) {
      restore(target, parts);
    }
  }

  /** Sets fields ahead of the hooks, since others in a cycle may hash the object by them. */
  @Override
  public void sketch(Object target, @Nullable Object[] parts) {
    if (!madeLast) {
      for (int i = 0, start = 0; i < layers.size(); start = endOfLayer(parts, start), i++) {
        assignFields(layers.get(i), target, parts, start);
      }
    }
  }

  @Override
  public boolean holds(Object target, @Nullable Object[] parts) {
    return !layout.type.isRecord()
        || target.getClass() != layout.type
        || layout.keepsContainers(target, components(parts));
  }

  /** The hooks of Scala's and Guava's tables take their keys loose, or in an array or a list. */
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
    return ReplacedCodec.applies(layout.type);
  }

  @Override
  public boolean showsEarly() {
    return !layout.type.isRecord();
  }

  @Override
  public @Nullable Object createEarly(
      @Nullable Object[] parts, Consumer<Object> show, UnaryOperator<@Nullable Object> demand) {
    Object object = layout.create();
    show.accept(object);
    for (int i = 0, start = 0; i < layers.size(); start = endOfLayer(parts, start), i++) {
      assignFields(layers.get(i), object, parts, start);
    }
    return resolve(restore(object, Arrays.stream(parts).map(demand).toArray()));
  }

  private Object restore(Object object, @Nullable Object[] parts) {
    for (MethodHandle hook : noDataHooks) {
      try {
        hook.invokeExact(object);
      } catch (Throwable t) {
        throw UserCode.failure(site, layout.type, "readObjectNoData", t);
      }
    }
    for (int i = 0, start = 0; i < layers.size(); start = endOfLayer(parts, start), i++) {
      Binding.Layer layer = layers.get(i);
      Layout.Layer local = layer.local();
      if (local == null || local.readObject() == null) {
        if (startOfValues(parts, start) > 0) {
          assignFields(layer, object, parts, start);
        } else if (!layer.assignLoose(object, parts, start, site)) {
          throw site.failure(
              layout.type, "has no readObject, and its writeObject did not write its fields", null);
        }
      } else {
        HookInput input = inputs[i];
        if (input == null) {
          inputs[i] = input = HookInput.of(layer, site);
        }
        input.replay(local.readObject(), object, parts, start);
      }
    }
    return object;
  }

  private void assignFields(
      Binding.Layer layer, Object object, @Nullable Object[] parts, int start) {
    int values = startOfValues(parts, start);
    if (values > 0) {
      layer.assign(object, parts, values, site);
    }
  }

  /** Where the field values of the layer at {@code start} are, or zero if it has none. */
  private static int startOfValues(@Nullable Object[] parts, int start) {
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
    @Nullable Object[] components = layout.members.stream().map(Member::zero).toArray();
    for (int i = 0, start = 0; i < layers.size(); start = endOfLayer(parts, start), i++) {
      Binding.Layer layer = layers.get(i);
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
