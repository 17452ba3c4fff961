package dev.sheaf.internal.object;

import static java.util.Comparator.comparing;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.plan.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finishes an object without hooks that holds a draft. An ordinary object is created at once, and
 * its missing fields are set later. A Java record waits for all its components.
 */
final class FieldAssembly implements Assembly {
  private final ClassInfo layout;
  private final boolean isRecord;
  private final StoredField[] places;
  private final int[] fieldOrder;

  FieldAssembly(ClassInfo layout) {
    this.layout = layout;
    isRecord = layout.type.isRecord();
    places =
        layout.members.stream()
            .filter(each -> each.kind() == Kind.REFERENCE)
            .toArray(StoredField[]::new);
    List<StoredField> parts = isRecord ? layout.members : List.of(places);
    fieldOrder =
        layout.layers.stream()
            .flatMap(layer -> layer.members().stream().sorted(comparing(each -> each.plan.name())))
            .mapToInt(parts::indexOf)
            .filter(index -> index >= 0)
            .toArray();
  }

  @Override
  public Stage stage() {
    return isRecord ? Stage.STORES : Stage.FIELDS;
  }

  @Override
  public int[] fieldOrder() {
    return fieldOrder;
  }

  @Override
  public boolean fills() {
    return !isRecord;
  }

  @Override
  public void replace(Object target, Object old, @Nullable Object replacement) {
    OpenFields.replace(target, old, replacement);
  }

  @Override
  public int needs(@Nullable Object[] components) {
    return isRecord ? components.length : 0;
  }

  @Override
  public Object create(@Nullable Object[] components) {
    return layout.construct(components);
  }

  @Override
  public void fill(Object target, @Nullable Object[] holes) {
    prefill(target, holes);
  }

  @Override
  public void prefill(Object target, @Nullable Object[] holes) {
    if (!isRecord) {
      for (int i = 0; i < places.length; i++) {
        if (!(holes[i] instanceof Draft)) {
          places[i].set(target, holes[i]);
        }
      }
    }
  }

  @Override
  public boolean holds(Object target, @Nullable Object[] components) {
    return layout.keepsContainers(target, components);
  }
}
