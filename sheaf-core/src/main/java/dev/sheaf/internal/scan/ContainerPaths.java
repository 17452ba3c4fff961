package dev.sheaf.internal.scan;

import dev.sheaf.SheafException;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.graph.ContainerColumns;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.plan.Plan;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/** Follows a path into the columns of the JDK's lists and maps, and of arrays of objects. */
final class ContainerPaths {
  /** Maps that find a string by its characters, and have no comparator that could differ. */
  private static final Set<Class<?>> PLAIN_MAPS =
      Set.of(Map.class, HashMap.class, LinkedHashMap.class, ConcurrentHashMap.class);

  /** Refuses keys that are not strings: only the query language knows how they convert to text. */
  private static final Vector.Reading STRINGS =
      new Vector.Reading(
          null,
          key -> {
            throw new SheafException("The key is not a string", null);
          });

  private ContainerPaths() {}

  static boolean follow(ReadSite site, Rows rows, List<Step> path, PathWalker walk) {
    Vector out = walk.out();
    Plan plan = site.codec().plan();
    Class<?> type = site.codec().type();
    boolean array = plan != null && plan.form() == Plan.Form.ARRAY;
    boolean collection =
        Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    ContainerColumns columns = site.container();
    if (columns == null || (!array && (plan != null || !collection || type == WeakHashMap.class))) {
      return false;
    }
    ReadPlace wrapped = site.placeAt("");
    if (wrapped != null) {
      walk.follow(wrapped, rows, path);
      return true;
    }
    long[] sizes = columns.entryCounts(rows.position(rows.size() - 1) + 1);
    if (sizes == null) {
      return false;
    }
    Step step = path.get(0);
    List<Step> rest = path.subList(1, path.size());
    List<ReadPlace> places = columns.entryPlaces();
    if (step instanceof Step.Element element && (array || List.class.isAssignableFrom(type))) {
      countParts(sizes, rows, places.get(0));
      walk.follow(places.get(0), elements(sizes, element.index(), rows, out), rest);
      return true;
    }
    if (step instanceof Step.Entry entry && PLAIN_MAPS.contains(type)) {
      walk.follow(places.get(1), entries(sizes, places.get(0), entry.key(), rows, out), rest);
      return true;
    }
    return step instanceof Step.Size
        && out instanceof LongVector longs
        && longs.takeSizes(sizes, rows);
  }

  /**
   * The total size of the containers up to the last row's. Throws if the place has fewer values.
   */
  private static int countParts(long[] sizes, Rows rows, ReadPlace place) {
    int count = 0;
    for (int at = rows.position(rows.size() - 1); at >= 0; at--) {
      count += ByteSource.checkCount(sizes[at], place.count() - count);
    }
    return count;
  }

  /**
   * Finds each row's element at an index. If the list is too short the row is unknown, since the
   * query language decides what that means.
   */
  private static Rows elements(long[] sizes, int index, Rows rows, Vector out) {
    Rows found = rows.none();
    for (int i = 0, at = 0, start = 0; i < rows.size(); i++) {
      for (; at < rows.position(i); at++) {
        start += (int) sizes[at];
      }
      if (index >= 0 && index < sizes[at]) {
        found.add(rows.row(i), start + index);
      } else {
        out.mark(rows.row(i), Vector.UNKNOWN);
      }
    }
    return found;
  }

  private static Rows entries(long[] sizes, ReadPlace place, String key, Rows rows, Vector out) {
    int keyCount = countParts(sizes, rows, place);
    TextVector keys = new TextVector(keyCount, STRINGS);
    new PathWalker(keys, false).follow(place, Rows.all(keyCount), List.of());
    boolean[] isKey = keys.codesOf(key);
    long[] codes = keys.codes();
    byte[] states = keys.states();
    Rows found = rows.none();
    for (int i = 0, at = 0, start = 0; i < rows.size(); i++) {
      for (; at < rows.position(i); at++) {
        start += (int) sizes[at];
      }
      int entry = start;
      int end = start + (int) sizes[at];
      while (entry < end
          && ((states != null && states[entry] != Vector.PRESENT) || !isKey[(int) codes[entry]])) {
        entry++;
      }
      if (keys.hasUnknown()) {
        out.mark(rows.row(i), Vector.UNKNOWN);
      } else if (entry < end) {
        found.add(rows.row(i), entry);
      } else {
        out.mark(rows.row(i), Vector.NULL);
      }
    }
    return found;
  }
}
