package dev.sheaf.internal.object;

import dev.sheaf.SheafException;
import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ErrorContext;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.plan.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An object, layer by layer: by its layout where it can be, and else through its hooks. */
final class FieldsCodec extends Codec {
  private final ClassInfo layout;
  private final TreeHints kinship;
  private final boolean evolved;
  private final boolean inert;

  /** Null where hooks write the class. */
  private final @Nullable ClassLayout plain;

  /** Made on first use, as many JVMs only write a class. A race wastes one. */
  private volatile @Nullable Function<ReadSite, ValueReader> readers;

  FieldsCodec(ClassInfo layout) {
    this(layout, layout.plan(), false);
  }

  private FieldsCodec(ClassInfo layout, Plan stored, boolean evolved) {
    super(layout.type, layout.isFlat() ? Nature.LEAF : Nature.OBJECT, stored);
    this.layout = layout;
    this.evolved = evolved;
    inert = !layout.hasWriteHooks() && layout.members.stream().noneMatch(each -> each.omissible);
    kinship = new TreeHints(layout);
    plain = layout.hasWriteHooks() ? null : new ClassLayout(layout, inert);
  }

  @Override
  protected Set<Class<?>> family() {
    return kinship.family;
  }

  @Override
  protected int openness(String step) {
    return kinship.openness(step);
  }

  @Override
  protected boolean isOpen() {
    return kinship.isOpen();
  }

  @Override
  public boolean keepsField(String name) {
    Plan stored = Objects.requireNonNull(plan());
    Plan.Field field = stored.field(name);
    return field != null
        && field.name().equals(name)
        && stored.storesPlainly(name)
        && !layout.hasReadHooks()
        && layout.members.stream().filter(each -> each.plan.name().equals(name)).count() == 1;
  }

  @Override
  public Codec evolvedFrom(Plan stored) {
    if (stored.form() != Plan.Form.FIELDS) {
      throw new SheafException(
          "Cannot read " + stored.name() + ": it was stored under another serialVersionUID", null);
    }
    return isDescribedInFull()
        ? new SerialFormCodec(type(), stored).evolvedFrom(stored)
        : new FieldsCodec(layout, stored, true);
  }

  /** A reader may have another JDK, or lack the flag that opened this one's fields. */
  @Override
  protected boolean isDescribedInFull() {
    return layout.convention == Convention.JAVA && ObjectCodecs.needsJava(type());
  }

  @Override
  public boolean isInert() {
    return inert;
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    return plain == null ? hookWriter(site) : plain.writer(site);
  }

  private ValueWriter hookWriter(WriteSite site) {
    Encoder encoder = site.encoder();
    HookOutput[] layers =
        layout.layers.stream()
            .map(
                layer ->
                    HookOutput.of(layer, new ScriptWriter(layer, site), site)
                        .following(layout.convention))
            .toArray(HookOutput[]::new);
    return ValueWriter.of(
        object -> {
          encoder.enterHook();
          for (HookOutput layer : layers) {
            layer.writeLayer(object);
          }
          encoder.leaveHook();
        });
  }

  @Override
  public Supplier<Object> capture(Object value, Captures captures, ErrorContext site) {
    return FieldCaptures.capture(layout, value, captures, site);
  }

  @Override
  public ValueReader reader(ReadSite site) {
    if (plain != null && isBuiltPlainly()) {
      return plain.reader(site);
    }
    Function<ReadSite, ValueReader> factory = readers;
    if (factory == null) {
      readers = factory = boxedReaders();
    }
    return factory.apply(site);
  }

  private boolean isBuiltPlainly() {
    return !evolved
        && !layout.hasReadHooks()
        && !(type().isRecord() && layout.members.size() > ClassLayout.MAX_COMPONENTS);
  }

  private FieldBinding binding() {
    return new FieldBinding(Objects.requireNonNull(plan()).layers(), layout);
  }

  private Function<ReadSite, ValueReader> boxedReaders() {
    FieldBinding binding = binding();
    return site -> {
      HookedAssembly restorer = new HookedAssembly(layout, binding, site);
      List<ScriptReader> scripts =
          binding.layers.stream()
              .map(layer -> new ScriptReader(layer.stored, layer::wants, site))
              .toList();
      Supplier<@Nullable Object[]> parts = ScriptReader.parts(scripts);
      return ValueReader.of(
          () -> {
            site.beforeParts(restorer);
            return site.assembleInTurn(restorer, parts.get());
          },
          ScriptReader.skipper(scripts));
    };
  }

  @Override
  public ValueCopier copier(CopySite site) {
    return plain != null && isBuiltPlainly() ? plain.copier(site) : boxedCopier(site);
  }

  private ValueCopier boxedCopier(CopySite site) {
    HookedAssembly restorer = new HookedAssembly(layout, binding(), site);
    boolean hooked = layout.hasWriteHooks();
    Deque<List<@Nullable Object>> open = new ArrayDeque<>();
    HookOutput[] layers =
        layout.layers.stream()
            .map(layer -> HookOutput.of(layer, new Script.Copier(layer, site, open), site))
            .toArray(HookOutput[]::new);
    return object -> {
      site.beforeParts(restorer);
      open.push(new ArrayList<>());
      if (hooked) {
        site.enterHook();
      }
      for (HookOutput layer : layers) {
        layer.writeLayer(object);
      }
      if (hooked) {
        site.leaveHook();
      }
      return site.assembleInTurn(restorer, open.pop().toArray());
    };
  }
}
