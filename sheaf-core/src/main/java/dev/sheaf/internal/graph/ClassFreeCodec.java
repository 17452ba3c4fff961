package dev.sheaf.internal.graph;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a type as {@link StoredObject}s, and never writes. */
public abstract class ClassFreeCodec extends Codec {
  protected ClassFreeCodec(Codec numbered) {
    super(numbered.type(), numbered.nature(), numbered.number());
  }

  /**
   * The nature must be {@code VALUE} exactly if the writer's was, or objects would be misnumbered.
   */
  protected ClassFreeCodec(Plan stored, Nature nature) {
    super(Object.class, nature, stored);
  }

  @Override
  public final ValueWriter writer(WriteSite site) {
    throw new UnsupportedOperationException("Writing needs the class");
  }

  /** Makes an empty object, and then hands it its parts. */
  protected static Assembly assembly(
      String className,
      StoredObject.Shape shape,
      BiConsumer<StoredObject, @Nullable Object[]> fill) {
    return new Assembly() {
      @Override
      public int needs(@Nullable Object[] parts) {
        return 0;
      }

      @Override
      public Object create(@Nullable Object[] parts) {
        return new StoredObject(className, shape);
      }

      @Override
      public void fill(Object target, @Nullable Object[] parts) {
        fill.accept((StoredObject) target, parts);
      }
    };
  }
}
