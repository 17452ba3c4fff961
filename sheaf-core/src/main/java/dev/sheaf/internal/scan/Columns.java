package dev.sheaf.internal.scan;

import dev.sheaf.internal.graph.FrameScan;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import java.util.List;

/** The records of one frame, by column. It unpacks only the columns on the paths asked for. */
public final class Columns {
  private final FrameScan frame;
  private final int rowCount;
  private final Class<?> type;

  Columns(FrameScan frame, int rowCount, Class<?> type) {
    this.frame = frame;
    this.rowCount = rowCount;
    this.type = type;
  }

  public int rowCount() {
    return rowCount;
  }

  /** Whether every record is null or of the expected type. */
  public boolean isOfType() {
    for (ReadPlace.Branch branch : frame.root().scanned().types()) {
      ReadSite site = branch == null ? null : branch.site();
      if (site != null && !type.isAssignableFrom(site.codec().type())) {
        return false;
      }
    }
    return true;
  }

  public LongVector longs(List<Step> path, LongVector.Unit unit, Vector.Reading reading) {
    return fill(new LongVector(rowCount, unit, reading), path, false);
  }

  public DoubleVector doubles(List<Step> path, Vector.Reading reading) {
    return fill(new DoubleVector(rowCount, reading), path, false);
  }

  public TextVector texts(List<Step> path, Vector.Reading reading) {
    return fill(new TextVector(rowCount, reading), path, false);
  }

  /** Values of the JDK's small types, such as decimals. */
  public ObjectVector values(List<Step> path, Vector.Reading reading) {
    return fill(new ObjectVector(rowCount, reading), path, false);
  }

  /** Values of any type, with all that they hold. */
  public ObjectVector objects(List<Step> path, Vector.Reading reading) {
    return fill(new ObjectVector(rowCount, reading), path, !frame.isLinked());
  }

  /** Only whether there is an object or a container. */
  public Vector presence(List<Step> path) {
    return fill(new PresenceVector(rowCount), path, false);
  }

  private <V extends Vector> V fill(V vector, List<Step> path, boolean whole) {
    new PathWalker(vector, whole).follow(frame.root(), Rows.all(rowCount), path);
    return vector;
  }
}
