package dev.sheaf.internal.codec;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A container that can only be created from all its parts at once. */
class FixedCodec extends ContainerCodec {
  /** Creates the container. */
  interface Factory {
    @Nullable Object create(@Nullable Object[] parts);
  }

  private final Function<Object, @Nullable Object[]> splitter;
  private final Factory factory;

  FixedCodec(
      int number,
      Class<?> type,
      Places places,
      Function<Object, @Nullable Object[]> splitter,
      Factory factory) {
    super(number, type, places);
    this.splitter = splitter;
    this.factory = factory;
  }

  /**
   * A copy of this codec that is marked inert, for a container that is not a view and so runs no
   * application code.
   */
  final Codec inert() {
    return new FixedCodec(number(), type(), places, splitter, factory) {
      @Override
      public boolean isInert() {
        return true;
      }
    };
  }

  @Override
  @Nullable Object[] parts(Object container) {
    return splitter.apply(container);
  }

  @Override
  public int needs(@Nullable Object[] parts) {
    return parts.length;
  }

  @Override
  public @Nullable Object create(@Nullable Object[] parts) {
    return factory.create(parts);
  }

  @Override
  public boolean fills() {
    return false;
  }

  /** Sets and maps hash their keys; the others just keep their parts. */
  @Override
  public boolean looksInside() {
    return entryWidth > 0 && (type() == Set.class || type() == Map.class);
  }

  @Override
  public List<@Nullable Object> keys(@Nullable Object[] parts) {
    return looksInside() ? HashedParts.of(this, parts) : List.of();
  }
}
