package dev.sheaf.internal.copy;

import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.LinkState;
import dev.sheaf.internal.frame.Pool;
import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CodecCatalog;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ResourceProbe;
import dev.sheaf.internal.graph.Site;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.identity.Identities;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes deep or shallow copies, one at a time. It walks the original as an {@link Encoder} does,
 * and builds the copy as a {@link Decoder} does.
 */
public final class Copier extends Pool.Item {
  final CodecCatalog catalog;
  final LinkState links = new LinkState(null);
  final Map<Codec, ValueCopier> shared = new HashMap<>();
  boolean shallow;

  final Identities identities;
  private final ResourceProbe probe;
  private final CopierPlace root = new CopierPlace(this, Site.Address.ROOT);
  private int depth;
  int openHooks;
  private @Nullable Captures captures;

  public Copier(CodecCatalog catalog) {
    this.catalog = catalog;
    identities = new Identities(catalog);
    probe = new ResourceProbe(catalog, held -> identities.find(held) != Identities.UNKNOWN);
  }

  /** Makes the copy, and gives the copier back for reuse unless that fails. */
  public @Nullable Object copyAndRelease(@Nullable Object value, boolean shallow) {
    this.shallow = shallow;
    Object copy;
    try {
      copy = root.copy(value);
      if (links.isPending()) {
        copy = links.finish(copy);
        identities.clear();
      }
      captures = null;
    } catch (SheafException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      throw new SheafException(
          "Cannot copy " + Objects.requireNonNull(value).getClass().getTypeName() + ": " + e, e);
    }
    release();
    return copy;
  }

  @Nullable Object copyOnce(Object value, ValueCopier how, int maxDepth, CopierPlace place) {
    if (depth <= maxDepth && identities.add(value)) {
      return links.settle(links.reserve(), copyAgain(stateOf(value), how));
    }
    return link(value, how, place);
  }

  private @Nullable Object link(Object value, ValueCopier how, CopierPlace place) {
    int number = identities.find(value);
    if (number != Identities.UNKNOWN) {
      return links.lookUp(number);
    }
    if (openHooks > 0) {
      captures().take(value, place::failure);
    }
    identities.add(value);
    return links.defer(() -> how.copy(stateOf(value)));
  }

  Captures captures() {
    if (captures == null) {
      captures = new Captures(catalog, identities);
    }
    return captures;
  }

  private Object stateOf(Object value) {
    return captures == null ? value : captures.stateOf(value);
  }

  @Nullable Object copyAgain(Object value, ValueCopier how) {
    depth++;
    Object copy = how.copy(value);
    depth--;
    return copy;
  }

  boolean admitsUnshared(int maxDepth) {
    return depth - Encoder.UNSHARED_SLACK <= maxDepth;
  }

  boolean shouldOmit(Object value) {
    return identities.find(value) == Identities.UNKNOWN && probe.isRefused(value);
  }
}
