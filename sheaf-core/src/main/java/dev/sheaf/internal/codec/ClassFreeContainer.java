package dev.sheaf.internal.codec;

import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.StoredObject;
import dev.sheaf.internal.shape.ContainerLayout.Places;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a container as a {@link StoredObject}. */
final class ClassFreeContainer extends ContainerCodec {
  private final String className;

  ClassFreeContainer(ContainerCodec real) {
    super(real.number(), real.type(), real.places);
    className = real.type().getName();
  }

  ClassFreeContainer(Plan stored, Places places) {
    super(stored, Object.class, places);
    className = stored.typeName();
  }

  @Override
  @Nullable Object[] parts(Object container) {
    throw new UnsupportedOperationException("Writing needs the class");
  }

  @Override
  public int needs(@Nullable Object[] parts) {
    return 0;
  }

  @Override
  public Object create(@Nullable Object[] parts) {
    return new StoredObject(className, storedShape());
  }

  StoredObject.Shape storedShape() {
    return switch (entryWidth) {
      case 0 -> headCount == 1 ? StoredObject.Shape.ALIAS : StoredObject.Shape.FIELDS;
      case 1 -> StoredObject.Shape.ELEMENTS;
      default -> StoredObject.Shape.ENTRIES;
    };
  }

  /** Where there are entries, the heads are settings such as a comparator, and are left out. */
  @Override
  public void fill(Object target, @Nullable Object[] parts) {
    StoredObject object = (StoredObject) target;
    List<String> names =
        object.shape() == StoredObject.Shape.FIELDS
            ? places.heads().stream().map(step -> step.replace(".", "")).toList()
            : List.of();
    object.fill(names, Arrays.asList(parts).subList(entryWidth == 0 ? 0 : headCount, parts.length));
  }

  @Override
  boolean isGlobal() {
    return false;
  }
}
