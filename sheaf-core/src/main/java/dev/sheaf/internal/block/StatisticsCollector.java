package dev.sheaf.internal.block;

import dev.sheaf.internal.frame.ColumnBounds;
import dev.sheaf.internal.frame.Sink;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.Site;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteObserver;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.stats.BoundType;
import dev.sheaf.internal.stats.Statistics;
import dev.sheaf.internal.stats.ValueBounds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the {@link Statistics} of what an encoder writes. Primitive and string fields, and nulls,
 * are read from their columns when a frame ends. Other values are observed as they are written,
 * because only their codec knows what their columns mean.
 */
final class StatisticsCollector implements WriteObserver {
  private static final Pattern CELL = Pattern.compile("\\[\\d+]");

  /**
   * The field that each column holds. The keys are weak, because an encoder may drop its columns.
   */
  private final Map<Sink, Label> fields = new WeakHashMap<>();

  final OutlineCollector outliner = new OutlineCollector();
  private final List<Watcher> active = new ArrayList<>();
  private Statistics statistics = new Statistics();

  private record Label(String path, Kind kind) {}

  /** Returns the statistics gathered since the last call. */
  Statistics take() {
    active.forEach(Watcher::report);
    active.clear();
    Statistics taken = statistics;
    statistics = new Statistics();
    return taken;
  }

  @Override
  public void noteType(Site.Address address, Codec codec, boolean shared) {
    outliner.note(address, codec, shared);
  }

  @Override
  public void noteText(Site site, byte[] note) {
    outliner.note(site.address, site.codec, site.shared).note(note);
  }

  @Override
  public void noteField(Site site, Plan.Field field, Sink column) {
    String path = pathOf(new Site.Address(site, "." + field.name()));
    if (path != null && field.kind() != Kind.REFERENCE && field.kind() != Kind.CHAR) {
      fields.put(column, new Label(path, field.kind()));
    }
  }

  @Override
  public ValueWriter watch(Site site, ValueWriter writer) {
    BoundType type = BoundType.of(site.codec.type());
    Plan plan = site.codec.plan();
    if (type == null || (plan != null && plan.form() != Plan.Form.ENUM)) {
      return writer;
    }
    String path = pathOf(site.address);
    return path == null ? writer : new Watcher(path, type, writer);
  }

  void beforePacking(Sink column) {
    if (column instanceof WritePlace place) {
      int nulls = place.nullCount();
      String path = nulls == 0 ? null : pathOf(place.address);
      if (path != null) {
        statistics.add(path, new Statistics.Field(nulls, null));
      }
    } else {
      Label label = fields.get(column);
      if (label != null) {
        statistics.add(label.path, ColumnBounds.of(column, label.kind));
      }
    }
  }

  /**
   * The path of an address, or null unless it holds at most one value a record and no other path
   * shares its columns.
   */
  private static @Nullable String pathOf(Site.Address address) {
    Site holder = address.holder();
    if (holder == null) {
      return "";
    }
    Plan plan = holder.codec.plan();
    if (plan == null || holder.shared || !leadsToOneValue(plan, address.step())) {
      return null;
    }
    String before = pathOf(holder.address);
    return before == null ? null : before + address.step();
  }

  /**
   * Whether a step gives one value an object. It may not: a hook can write a field many times, and
   * a subclass can reuse a field's name.
   */
  private static boolean leadsToOneValue(Plan plan, String step) {
    if (plan.form() == Plan.Form.ARRAY) {
      return CELL.matcher(step).matches();
    }
    int matches = 0;
    for (Plan.Layer layer : plan.layers()) {
      for (Plan.Field field : layer.fields()) {
        if (step.length() == field.name().length() + 1 && step.endsWith(field.name())) {
          if (layer.scripted()) {
            return false;
          }
          matches++;
        }
      }
    }
    return matches == 1 && step.startsWith(".");
  }

  private final class Watcher extends ValueWriter {
    private final String path;
    private final BoundType type;
    private final ValueWriter writer;
    private int count;
    private int scale;
    private Object min = this;
    private Object max = this;

    Watcher(String path, BoundType type, ValueWriter writer) {
      this.path = path;
      this.type = type;
      this.writer = writer;
    }

    @Override
    public void write(Object value) {
      Object next = BoundType.comparable(value);
      scale = Math.max(scale, type.scaleOf(next));
      if (count++ == 0) {
        active.add(this);
        min = next;
        max = next;
      } else if (type.compare(next, max) > 0) {
        max = next;
      } else if (type.compare(next, min) < 0) {
        min = next;
      }
      writer.write(value);
    }

    void report() {
      ValueBounds bounds = new ValueBounds(type, count, type.widen(min), type.widen(max), scale);
      statistics.add(path, new Statistics.Field(0, bounds));
      count = 0;
      scale = 0;
    }
  }
}
