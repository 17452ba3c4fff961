package dev.sheaf.internal.codec;

import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.Assembly;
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
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A type that is taken apart into other objects and assembled from them: first a fixed number of
 * heads, such as a comparator, then any number of entries.
 */
abstract class ContainerCodec extends Codec implements Assembly {

  final int headCount;
  final int entryWidth;
  final Places places;

  /** Made on first use, once a subclass can say whether it is inert. */
  private @Nullable ContainerLayout layout;

  ContainerCodec(int number, Class<?> type, Places places) {
    super(type, Nature.CONTAINER, number);
    this.places = places;
    headCount = places.heads().size();
    entryWidth = places.entry().size();
  }

  ContainerCodec(Plan plan, Class<?> type, Places places) {
    super(type, Nature.CONTAINER, plan);
    this.places = places;
    headCount = places.heads().size();
    entryWidth = places.entry().size();
  }

  /** The heads and then the entries, in a new array. */
  abstract @Nullable Object[] parts(Object container);

  private @Nullable Object[] parts(Object container, ErrorContext site) {
    if (container instanceof Captures.State state) {
      return (Object[]) state.content();
    }
    try {
      return parts(container);
    } catch (RuntimeException e) {
      throw site.failure(container.getClass(), "could not be taken apart: " + e, e);
    }
  }

  @Override
  public final Supplier<Object> capture(Object container, Captures captures, ErrorContext site) {
    @Nullable Object[] parts = parts(container, site);
    captures.follow(parts);
    return () -> new Captures.State(container, parts);
  }

  private synchronized ContainerLayout layout() {
    if (layout == null) {
      layout = new ContainerLayout(codeOwner(), isInert(), places, this::parts, this);
    }
    return layout;
  }

  /** The class that generated code for this codec may be cached with, without pinning a loader. */
  Class<?> codeOwner() {
    return type();
  }

  /** Whether all configurations share this codec, so that code generated for it can be kept. */
  boolean isGlobal() {
    return true;
  }

  @Override
  public final ValueWriter writer(WriteSite site) {
    return isGlobal() ? layout().writer(site) : layout().interpreter(site);
  }

  @Override
  public final ValueReader reader(ReadSite site) {
    return isGlobal() ? layout().reader(site) : layout().interpreter(site);
  }

  @Override
  public final ValueCopier copier(CopySite site) {
    return layout().copier(site);
  }

  @Override
  public final @Nullable Object[] presentParts(Object target) {
    return parts(target);
  }

  @Override
  public final void replace(Object target, Object old, @Nullable Object replacement) {
    @Nullable Object[] parts = parts(target);
    if (Arrays.stream(parts).anyMatch(part -> part == old)) {
      fill(target, Arrays.stream(parts).map(part -> part == old ? replacement : part).toArray());
    }
  }

  /** How many entries the parts make. */
  final int size(@Nullable Object[] parts) {
    return (parts.length - headCount) >> (entryWidth - 1);
  }

  /** Refuses a set or map that has merged some of its keys. */
  final void checkSize(int size, @Nullable Object[] parts) {
    checkSize(type(), size, size(parts));
  }

  static void checkSize(Class<?> type, int size, int keys) {
    if (size != keys) {
      throw new SheafException(
          "Cannot read a "
              + type.getName()
              + ": its "
              + keys
              + " keys make only "
              + size
              + " distinct ones. Their equality rests on state that is not written, or changed"
              + " after they were added",
          null);
    }
  }
}
