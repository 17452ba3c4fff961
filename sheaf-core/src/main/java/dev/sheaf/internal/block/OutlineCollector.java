package dev.sheaf.internal.block;

import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.Site;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.plan.Plan;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link Outline} of what an encoder writes, as its places meet new types. */
final class OutlineCollector {
  private static final String LAZY = "$lzycompute";

  final Outline outline = new Outline();
  private final Map<Key, Outline.Node> nodes = new HashMap<>();

  /**
   * Identifies an outline node. A site cannot serve as the key, because an encoder may recreate its
   * sites.
   */
  private record Key(Outline.@Nullable Node holder, String step, int number, @Nullable Plan plan) {}

  Outline.Node note(Site.Address address, Codec codec, boolean shared) {
    Site site = address.holder();
    Outline.Node holder =
        site == null ? outline.file() : note(site.address, site.codec, site.shared);
    Key key =
        new Key(shared ? null : holder, shared ? "" : address.step(), codec.number(), codec.plan());
    Outline.Node node = nodes.computeIfAbsent(key, each -> add(codec));
    holder.link(address.step(), node);
    return node;
  }

  /** Adds a node, with the notes that a reader without the class needs to show the right values. */
  private Outline.Node add(Codec codec) {
    Plan plan = codec.plan();
    Outline.Node node = outline.add(codec.number(), plan);
    if (codec.type() == java.sql.Date.class) {
      node.note(TimeZone.getDefault().getID());
    } else if (plan != null
        && plan.fields().stream().anyMatch(field -> field.name().contains("bitmap$"))) {
      lazyFields(codec.type()).forEach(node::note);
    }
    return node;
  }

  /** Scala's lazy values, whose fields hold null or 0 until they are first used. */
  private static Set<String> lazyFields(Class<?> type) {
    Set<String> names = new TreeSet<>();
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      for (Method method : at.getDeclaredMethods()) {
        if (method.getName().endsWith(LAZY)) {
          names.add(method.getName().replace(LAZY, ""));
        }
      }
    }
    return names;
  }
}
