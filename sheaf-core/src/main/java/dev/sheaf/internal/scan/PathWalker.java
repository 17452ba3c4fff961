package dev.sheaf.internal.scan;

import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.plan.Plan;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a path through a frame's places for all rows at once, and fills a vector.
 *
 * @param whole whether to build all that stands at the path's end
 */
record PathWalker(Vector out, boolean whole) {

  /** Goes on from the values that some rows have at a place. */
  void follow(ReadPlace place, Rows rows, List<Step> path) {
    if (rows.size() == 0) {
      return;
    }
    rows.checkWithin(place);
    List<ReadPlace.@Nullable Branch> types = place.scanned().types();
    for (ReadPlace.Branch branch : types) {
      if (branch != null && branch.isDeferred()) {
        out.mark(rows, Vector.UNKNOWN); // The place has more values than its holder has.
        return;
      }
    }
    if (whole && path.isEmpty() && ((ObjectVector) out).takeWhole(place, rows)) {
      return;
    }
    long[] tags = place.scanned().tags();
    Rows[] tagged = tags == null ? new Rows[] {rows} : rows.byTag(tags, types.size());
    for (int tag = 0; tag < types.size(); tag++) {
      if (tagged[tag].size() > 0) {
        follow(place.scanned().type(tag), tagged[tag], path);
      }
    }
  }

  private void follow(ReadPlace.Branch branch, Rows rows, List<Step> path) {
    ReadSite site = branch.site();
    if (branch.isNull()) {
      out.mark(rows, Vector.NULL);
    } else if (site == null || branch.isShared() || !follow(site, rows, path)) {
      out.mark(rows, Vector.UNKNOWN);
    }
  }

  private boolean follow(ReadSite site, Rows rows, List<Step> path) {
    Plan plan = site.codec().plan();
    if (plan == null ? site.codec().type() == Optional.class : plan.isSome()) {
      follow(Objects.requireNonNull(site.placeAt(".value")), rows, path);
      return true;
    }
    if (plan != null && plan.isNone()) {
      out.mark(rows, Vector.NULL);
      return true;
    }
    if (path.isEmpty()) {
      return out.take(site, rows);
    }
    if (!(path.get(0) instanceof Step.Field step)) {
      return ContainerPaths.follow(site, rows, path, this);
    }
    ReadSite.Kept kept = site.kept(step.name());
    return kept != null
        && !RecordConstructor.mayChange(site.codec().type(), step.name())
        && follow(kept, rows, path.subList(1, path.size()));
  }

  private boolean follow(ReadSite.Kept field, Rows rows, List<Step> rest) {
    Source column = field.column();
    if (column == null) {
      out.mark(rows, Vector.NULL);
      return true;
    }
    if (column instanceof ReadPlace place) {
      follow(place, rows, rest);
      return true;
    }
    return rest.isEmpty() && out.take(field.box(), column, rows);
  }
}
