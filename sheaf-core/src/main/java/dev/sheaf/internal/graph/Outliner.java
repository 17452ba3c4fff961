package dev.sheaf.internal.graph;

import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.plan.Plan;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link Outline} of what an encoder writes, as its places meet new types. */
final class Outliner {
  final Outline outline = new Outline();
  private final Map<Key, Outline.Node> nodes = new HashMap<>();

  /** Not the site itself, since an encoder may drop its sites and make them again. */
  private record Key(Outline.@Nullable Node holder, String step, int number, @Nullable Plan plan) {}

  Outline.Node note(Site.Address address, Codec codec, boolean shared) {
    Site site = address.holder();
    Outline.Node holder =
        site == null ? outline.file() : note(site.address, site.codec, site.shared);
    Key key =
        new Key(shared ? null : holder, shared ? "" : address.step(), codec.number(), codec.plan());
    Outline.Node node = nodes.computeIfAbsent(key, each -> outline.add(each.number, each.plan));
    holder.link(address.step(), node);
    return node;
  }
}
