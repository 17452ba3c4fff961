package dev.sheaf.internal.copy;

import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CodecCatalog;
import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.Site;
import dev.sheaf.internal.graph.ValueCopier;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** One place of a {@link Copier}, with a branch for each class met there. */
final class CopierPlace extends CopyPlace {
  private static final Branch NONE = new Branch(void.class, Encoder.UNTRACKED);

  private final Copier copier;
  private final Site.Address address;
  private final boolean copiedWhenShallow;
  private final IdentityHashMap<Class<?>, Branch> branches = new IdentityHashMap<>(16);

  /** The class met first, which is mostly the only one. */
  private Branch first = NONE;

  /** One class at this place. */
  private static final class Branch {
    final Class<?> type;
    int maxDepth;

    /** Null where the value can be its own copy. */
    @Nullable ValueCopier copier;

    Branch(Class<?> type, int maxDepth) {
      this.type = type;
      this.maxDepth = maxDepth;
    }
  }

  CopierPlace(Copier copier, Site.Address address) {
    this.copier = copier;
    this.address = address;
    copiedWhenShallow = address.isRoot();
  }

  @Override
  public @Nullable Object copy(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    Branch branch = first;
    if (value.getClass() != branch.type) {
      if (copier.shallow && !copiedWhenShallow) {
        return value;
      }
      branch = branchFor(value.getClass());
    }
    return branch.copier == null ? value : copyObject(value, branch.copier, branch.maxDepth);
  }

  private @Nullable Object copyObject(Object value, ValueCopier how, int maxDepth) {
    if (copier.shallow && !copiedWhenShallow) {
      return value;
    }
    return maxDepth == Encoder.UNTRACKED
        ? how.copy(value)
        : copier.copyOnce(value, how, maxDepth, this);
  }

  @Override
  public @Nullable Object copyOrOmit(@Nullable Object value) {
    return value != null && !copier.shallow && copier.shouldOmit(value)
        ? Draft.ABSENT
        : copy(value);
  }

  @Override
  public @Nullable Object copyUnshared(Object value) {
    Captures.Unshared captured = value instanceof Captures.Unshared each ? each : null;
    Branch branch = branchFor((captured == null ? value : captured.value()).getClass());
    if (branch.copier == null || copier.shallow || !copier.admitsUnshared(branch.maxDepth)) {
      return copy(captured == null ? value : copier.captures().share(captured));
    }
    return copier.copyAgain(captured == null ? value : captured.state().get(), branch.copier);
  }

  @Override
  public @Nullable Object copyAs(Object value, Codec codec) {
    Branch branch = branches.get(void.class);
    Class<?> type = (value instanceof Captures.State state ? state.value() : value).getClass();
    if (branch == null || branch.type != type) {
      branch = newBranch(type, codec);
      branches.put(void.class, branch);
    }
    return branch.copier == null ? value : copier.copyAgain(value, branch.copier);
  }

  private Branch branchFor(Class<?> type) {
    Branch branch = branches.get(type);
    return branch != null ? branch : add(type);
  }

  private Branch add(Class<?> type) {
    Branch branch;
    try {
      branch = newBranch(type, copier.catalog.codecFor(type));
    } catch (CodecCatalog.Refusal refusal) {
      throw failure(type, String.valueOf(refusal.getMessage()), null);
    }
    branches.put(type, branch);
    if (first.type == void.class) {
      first = branch;
    }
    return branch;
  }

  SheafException failure(Class<?> type, String reason, @Nullable Throwable cause) {
    return Site.failure("copy", address, type, reason, cause);
  }

  private Branch newBranch(Class<?> type, Codec codec) {
    if (codec.nature() == Codec.Nature.VALUE) {
      return new Branch(type, Encoder.UNTRACKED);
    }
    Branch branch = new Branch(type, Encoder.maxDepth(codec));
    boolean shared = Site.foldsBack(address, codec, false);
    branch.copier = shared ? copier.shared.get(codec) : null;
    if (branch.copier == null) {
      CopierSite site =
          new CopierSite(copier, address, codec, shared, code -> branch.copier = code);
      branch.copier = codec.copier(site);
      // A root whose copier visits no other object cannot be met again.
      if (address.holder() == null && !site.visitsParts) {
        branch.maxDepth = Encoder.UNTRACKED;
      }
      if (shared) {
        copier.shared.put(codec, branch.copier);
      }
    }
    return branch;
  }
}
