package dev.sheaf.internal.codec;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks out of a container's parts those that it hashes. */
final class HashedParts {
  private HashedParts() {}

  static List<@Nullable Object> of(ContainerCodec codec, @Nullable Object[] parts) {
    List<@Nullable Object> keys = new ArrayList<>(codec.size(parts));
    for (int i = codec.headCount; i < parts.length; i += codec.entryWidth) {
      keys.add(parts[i]);
    }
    return keys;
  }
}
