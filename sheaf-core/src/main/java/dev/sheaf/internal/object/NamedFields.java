package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.Site;
import dev.sheaf.internal.plan.Kind;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A layer's fields by name, for hooks that call {@code putFields} and {@code readFields}. */
final class NamedFields {
  private NamedFields() {}

  /** The position of a field whose type is the given primitive, or any reference for Object. */
  private static int indexOf(List<StoredField> members, String name, Class<?> type) {
    for (int i = 0; i < members.size(); i++) {
      StoredField member = members.get(i);
      if (member.plan.name().equals(name)
          && (member.type.isPrimitive() ? member.type : Object.class) == type) {
        return i;
      }
    }
    throw new IllegalArgumentException("no such field " + name + " with type " + type);
  }

  static final class Put extends ObjectOutputStream.PutField {
    final @Nullable Object[] values;
    private final List<StoredField> members;

    Put(List<StoredField> members) {
      this.members = members;
      values = members.stream().map(StoredField::zero).toArray();
    }

    @Override
    public void put(String name, boolean value) {
      values[indexOf(members, name, boolean.class)] = value;
    }

    @Override
    public void put(String name, byte value) {
      values[indexOf(members, name, byte.class)] = value;
    }

    @Override
    public void put(String name, char value) {
      values[indexOf(members, name, char.class)] = value;
    }

    @Override
    public void put(String name, short value) {
      values[indexOf(members, name, short.class)] = value;
    }

    @Override
    public void put(String name, int value) {
      values[indexOf(members, name, int.class)] = value;
    }

    @Override
    public void put(String name, long value) {
      values[indexOf(members, name, long.class)] = value;
    }

    @Override
    public void put(String name, float value) {
      values[indexOf(members, name, float.class)] = value;
    }

    @Override
    public void put(String name, double value) {
      values[indexOf(members, name, double.class)] = value;
    }

    @Override
    public void put(String name, @Nullable Object value) {
      values[indexOf(members, name, Object.class)] = value;
    }

    @Override
    @Deprecated
    @SuppressWarnings({"removal", "InlineMeSuggester"})
    public void write(ObjectOutput out) throws IOException {
      ((ObjectOutputStream) out).writeFields();
    }
  }

  static final class Get extends ObjectInputStream.GetField {
    private final FieldBinding.Layer layer;
    private final @Nullable Object[] values;
    private final Site site;

    Get(FieldBinding.Layer layer, @Nullable Object[] values, Site site) {
      this.layer = layer;
      this.values = values;
      this.site = site;
    }

    private @Nullable Object value(String name, Class<?> type, @Nullable Object otherwise) {
      int stored = layer.indexOf(name);
      if (stored >= 0) {
        // A hook may ask for the stored type, to convert the value itself.
        Kind kind = layer.stored.fields().get(stored).kind();
        Class<?> storedType = kind.javaType().isPrimitive() ? kind.javaType() : Object.class;
        if (storedType.isPrimitive() && storedType == type) {
          return values[stored];
        }
        if (storedType != type) {
          var unused = indexOf(layer.localMembers(), name, type);
        }
        return layer.convert(stored, values[stored], site);
      }
      var unused = indexOf(layer.localMembers(), name, type); // A name that neither has is a bug.
      return otherwise;
    }

    @Override
    public ObjectStreamClass getObjectStreamClass() {
      return ObjectStreamClass.lookupAny(Objects.requireNonNull(layer.local()).owner());
    }

    @Override
    public boolean defaulted(String name) {
      boolean stored = layer.indexOf(name) >= 0;
      if (!stored
          && layer.localMembers().stream().noneMatch(each -> each.plan.name().equals(name))) {
        throw new IllegalArgumentException("no such field " + name);
      }
      return !stored;
    }

    @Override
    public boolean get(String name, boolean otherwise) {
      return (Boolean) Objects.requireNonNull(value(name, boolean.class, otherwise));
    }

    @Override
    public byte get(String name, byte otherwise) {
      return (Byte) Objects.requireNonNull(value(name, byte.class, otherwise));
    }

    @Override
    public char get(String name, char otherwise) {
      return (Character) Objects.requireNonNull(value(name, char.class, otherwise));
    }

    @Override
    public short get(String name, short otherwise) {
      return (Short) Objects.requireNonNull(value(name, short.class, otherwise));
    }

    @Override
    public int get(String name, int otherwise) {
      return (Integer) Objects.requireNonNull(value(name, int.class, otherwise));
    }

    @Override
    public long get(String name, long otherwise) {
      return (Long) Objects.requireNonNull(value(name, long.class, otherwise));
    }

    @Override
    public float get(String name, float otherwise) {
      return (Float) Objects.requireNonNull(value(name, float.class, otherwise));
    }

    @Override
    public double get(String name, double otherwise) {
      return (Double) Objects.requireNonNull(value(name, double.class, otherwise));
    }

    @Override
    public @Nullable Object get(String name, @Nullable Object otherwise) {
      return value(name, Object.class, otherwise);
    }
  }
}
