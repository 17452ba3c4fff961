package dev.sheaf.internal.object;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.shape.FieldLayout;
import java.lang.invoke.MethodHandle;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The layout of an ordinary class or a record. While the class is cold it goes by reflection, since
 * the JVM spins a class of its own for each handle that is called often and is no constant.
 */
final class ClassLayout extends FieldLayout {
  /** A record's components all pass through one method, which must stay small enough to compile. */
  static final int MAX_COMPONENTS = 128;

  /** Common types of field that are final and immutable, and so are their own copies. */
  private static final Set<Class<?>> IMMUTABLE =
      Set.of(
          Integer.class,
          Long.class,
          Double.class,
          Boolean.class,
          LocalDate.class,
          Instant.class,
          UUID.class);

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
    boolean ownCopy = member.kind() != Kind.REFERENCE || IMMUTABLE.contains(member.type);
    return new Field(member.kind(), member.plan, member.omissible, ownCopy);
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
