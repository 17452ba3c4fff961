package dev.sheaf.internal.codec;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.ErrorContext;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.shape.ContainerLayout;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An array of objects. One that looks like a row of cells gets a place for each position. */
final class ArrayCodec extends Codec implements Assembly {
  private final ContainerLayout layout;

  ArrayCodec(Class<?> type) {
    super(type, Nature.CONTAINER, Plan.of(Plan.Form.ARRAY, type));
    layout = ContainerLayout.ofArray(type, this);
  }

  @Override
  public boolean isInert() {
    return true;
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    return layout.writer(site);
  }

  @Override
  public ValueReader reader(ReadSite site) {
    return layout.reader(site);
  }

  @Override
  public ValueCopier copier(CopySite site) {
    return type() == String[].class ? array -> ((String[]) array).clone() : layout.copier(site);
  }

  @Override
  public Supplier<Object> capture(Object value, Captures captures, ErrorContext site) {
    @Nullable Object[] copy = ((Object[]) value).clone();
    captures.follow(copy);
    return () -> copy;
  }

  @Override
  public int needs(@Nullable Object[] parts) {
    return 0;
  }

  @Override
  public Object create(@Nullable Object[] parts) {
    return Array.newInstance(type().getComponentType(), parts.length);
  }

  @Override
  public void fill(Object target, @Nullable Object[] parts) {
    System.arraycopy(parts, 0, target, 0, parts.length);
  }

  @Override
  public void prefill(Object target, @Nullable Object[] parts) {
    for (int i = 0; i < parts.length; i++) {
      if (!(parts[i] instanceof Draft)) {
        ((Object[]) target)[i] = parts[i];
      }
    }
  }

  @Override
  public void replace(Object target, Object old, @Nullable Object replacement) {
    @Nullable Object[] array = (Object[]) target;
    Arrays.setAll(array, i -> array[i] == old ? replacement : array[i]);
  }

  @Override
  public @Nullable Object build(@Nullable Object[] parts) {
    return type() == Object[].class ? parts : Assembly.super.build(parts);
  }
}
