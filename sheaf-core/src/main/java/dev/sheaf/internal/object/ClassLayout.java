package dev.sheaf.internal.object;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.reflect.JdkClasses;
import dev.sheaf.internal.shape.FieldLayout;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * The layout of an ordinary class or a record. While the class is cold it goes by reflection, since
 * the JVM spins a class of its own for each handle that is called often and is no constant.
 */
final class ClassLayout extends FieldLayout {
  /** A record's components all pass through one method, which must stay small enough to compile. */
  static final int MAX_COMPONENTS = 128;

  private final ClassInfo layout;
  private final java.lang.reflect.Field[] reflected;
  private volatile @Nullable FieldAssembly unfinished;

  ClassLayout(ClassInfo layout, boolean inert) {
    super(
        layout.type,
        inert,
        layout.members.stream().map(ClassLayout::fieldOf).toList(),
        layout.type.isRecord());
    this.layout = layout;
    reflected =
        layout.members.stream().map(StoredField::field).toArray(java.lang.reflect.Field[]::new);
  }

  private static Field fieldOf(StoredField member) {
    Class<?> type = member.type;
    boolean mayBeValue =
        type.isEnum()
            || (Modifier.isFinal(type.getModifiers()) && JdkClasses.isJdk(type) && !type.isArray());
    return new Field(member.kind(), member.plan, member.omissible, mayBeValue ? type : null);
  }

  @Override
  protected @Nullable Object get(int field, Object owner) {
    try {
      return reflected[field].get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(reflected[field] + " was accessible", e);
    }
  }

  @Override
  protected void set(int field, Object owner, @Nullable Object value) {
    try {
      reflected[field].set(owner, value);
    } catch (IllegalAccessException | IllegalArgumentException e) {
      layout.members.get(field).set(owner, value); // Fails as generated code would.
    }
  }

  @Override
  protected MethodHandle getter(int field) {
    return layout.members.get(field).getter();
  }

  @Override
  protected MethodHandle setter(int field) {
    return layout.members.get(field).setter();
  }

  @Override
  protected Object construct(@Nullable Object[] arguments) {
    return arguments.length == 0 ? layout.create() : layout.construct(arguments);
  }

  @Override
  protected MethodHandle constructor() {
    return layout.creator;
  }

  @Override
  protected Assembly unfinished() {
    FieldAssembly assembly = unfinished;
    if (assembly == null) {
      unfinished = assembly = new FieldAssembly(layout);
    }
    return assembly;
  }
}
