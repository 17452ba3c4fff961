package dev.sheaf.internal.graph;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types that one {@link WritePlace} has met. It finds a class's branch, or makes it. */
final class WriteBranches {
  /** In the order met. */
  final List<WriteBranch> all = new ArrayList<>(2);

  private final Encoder encoder;
  private final Site.Address address;

  // The class met first, which is mostly the only one.
  private @Nullable Class<?> usualClass;
  private @Nullable WriteBranch usualBranch;

  /** Null until there is a second class. */
  private @Nullable IdentityHashMap<Class<?>, WriteBranch> byClass;

  WriteBranches(Encoder encoder, Site.Address address) {
    this.encoder = encoder;
    this.address = address;
  }

  WriteBranch of(Class<?> type) {
    WriteBranch branch = known(type);
    return branch != null ? branch : add(type);
  }

  @Nullable WriteBranch known(Class<?> type) {
    return byClass != null ? byClass.get(type) : type == usualClass ? usualBranch : null;
  }

  private WriteBranch add(Class<?> type) {
    Codec codec;
    try {
      codec = encoder.catalog.codecFor(type);
    } catch (CodecCatalog.Refusal refusal) {
      throw Site.failure("write", address, type, String.valueOf(refusal.getMessage()), null);
    }
    WriteBranch branch = of(codec);
    String unlisted = encoder.catalog.unlistedName(type, codec);
    if (unlisted != null) {
      encoder.noteUnlisted(unlisted);
      return branch;
    }
    branch.classes.add(type);
    if (usualClass == null) {
      usualClass = type;
      usualBranch = branch;
    } else {
      if (byClass == null) {
        byClass = new IdentityHashMap<>(address.holder() == null ? 32 : 4);
        byClass.put(usualClass, usualBranch);
      }
      byClass.put(type, branch);
    }
    return branch;
  }

  WriteBranch of(Codec anyCodec) {
    WrittenTypes.Type type = encoder.types.of(anyCodec);
    for (WriteBranch branch : all) {
      if (branch.type == type) {
        return branch;
      }
    }
    Codec codec = type.codec;
    boolean shared = Site.foldsBack(address, codec, encoder.frame.isCrowded());
    if (encoder.observer != null) {
      encoder.observer.noteType(address, codec, shared);
    }
    ValueWriter writer = shared ? type.sharedWriter : null;
    if (writer == null) {
      writer = new WriteSite(encoder, address, codec, shared).newWriter();
      if (shared) {
        type.sharedWriter = writer;
      }
    }
    int token =
        (codec.plan() == null ? codec.number() << Token.INDEX_SHIFT : 0)
            | (shared ? Token.SHARED : 0);
    // A root is number zero, and never deep.
    int maxDepth = address.holder() == null ? Encoder.UNTRACKED : Encoder.maxDepth(codec);
    WriteBranch branch = new WriteBranch(type, token, writer, maxDepth);
    all.add(branch);
    return branch;
  }
}
