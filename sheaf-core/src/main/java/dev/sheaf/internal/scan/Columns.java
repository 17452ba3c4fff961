package dev.sheaf.internal.scan;

import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The records of one frame, by column. It unpacks only the columns on the paths asked for. */
public final class Columns {
  private final ReadPlace root;
  private final int rowCount;
  private final Class<?> type;

  /** Nothing is known of a record that is not of the type. */
  Columns(ReadPlace root, int rowCount, Class<?> type) {
    this.root = root;
    this.rowCount = rowCount;
    this.type = type;
  }

  public int rowCount() {
    return rowCount;
  }

  /** Whether every record is null or of the expected type. */
  public boolean isOfType() {
    return root.types().stream()
        .allMatch(each -> each == null || each.isNull() || isOfType(each.site()));
  }

  private boolean isOfType(@Nullable ReadSite site) {
    return site != null && type.isAssignableFrom(site.codec().type());
  }

  public LongVector longs(List<Step> path, LongVector.Unit unit) {
    return fill(new LongVector(rowCount, unit), path);
  }

  public DoubleVector doubles(List<Step> path) {
    return fill(new DoubleVector(rowCount), path);
  }

  public TextVector texts(List<Step> path) {
    return fill(new TextVector(rowCount), path);
  }

  public ObjectVector objects(List<Step> path, Predicate<Class<?>> wanted) {
    return fill(new ObjectVector(rowCount, wanted), path);
  }

  private <V extends Vector> V fill(V vector, List<Step> path) {
    follow(root, Rows.all(rowCount), path, vector);
    return vector;
  }

  /** Follows a path from the values that some rows have at a place. */
  static void follow(ReadPlace place, Rows rows, List<Step> path, Vector out) {
    if (rows.size() == 0) {
      return;
    }
    List<ReadPlace.@Nullable Branch> types = place.types();
    if (types.stream().anyMatch(each -> each != null && each.isDeferred())) {
      out.mark(rows, Vector.UNKNOWN); // The place has more values than its holder has.
      return;
    }
    long[] tags = place.tags();
    for (int tag = 0; tag < types.size(); tag++) {
      ReadPlace.Branch branch = types.get(tag);
      if (branch == null) {
        continue;
      }
      Rows tagged = tags == null ? rows : rows.tagged(tags, tag);
      ReadSite site = branch.site();
      if (branch.isNull()) {
        out.mark(tagged, Vector.NULL);
      } else if (tagged.size() > 0
          && (site == null || branch.isShared() || !follow(site, tagged, path, out))) {
        out.mark(tagged, Vector.UNKNOWN);
      }
    }
  }

  private static boolean follow(ReadSite site, Rows rows, List<Step> path, Vector out) {
    Plan plan = site.codec().plan();
    if (plan == null ? site.codec().type() == Optional.class : plan.isSome()) {
      follow(Objects.requireNonNull(site.placeAt(".value")), rows, path, out);
      return true;
    }
    if (plan != null && plan.isNone()) {
      out.mark(rows, Vector.NULL);
      return true;
    }
    if (path.isEmpty()) {
      return out.take(site, rows);
    }
    return path.get(0) instanceof Step.Field field
        ? plan != null && followField(site, plan, field.name(), rows, path, out)
        : Containers.follow(site, rows, path, out);
  }

  private static boolean followField(
      ReadSite site, Plan plan, String name, Rows rows, List<Step> path, Vector out) {
    if (!site.codec().keepsField(name)) {
      return false;
    }
    Plan.Field field = plan.field(name);
    if (field == null) {
      out.mark(rows, Vector.NULL);
      return true;
    }
    List<Step> rest = path.subList(1, path.size());
    if (field.kind() == Kind.REFERENCE) {
      follow((ReadPlace) Objects.requireNonNull(site.columnOf(field)), rows, rest, out);
      return true;
    }
    return rest.isEmpty()
        && out.take(field.kind().box(), Objects.requireNonNull(site.columnOf(field)), rows);
  }
}
