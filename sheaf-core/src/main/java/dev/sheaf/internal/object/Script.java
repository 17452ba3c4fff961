package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.shape.FieldColumns;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is written for one layer of an object: its fields, or whatever steps its hook takes. A
 * reader gathers the steps into parts first, and replays them to the class afterwards.
 */
final class Script {
  // A step is one number of 3-bit digits: the lowest is its action, and each higher one is the type
  // of a number written before it.
  static final int DIGIT_BITS = 3;
  static final int DIGIT = (1 << DIGIT_BITS) - 1;

  static final int END = 0;
  static final int OBJECT = 1;
  static final int FIELDS = 2;
  static final int TEXT = 3;
  static final int BYTES = 4;

  /** The digit of a double. That of an integer is the bit length of its width in bytes. */
  static final int DOUBLE = 5;

  /**
   * A hook's first values each have columns of their own, as fields do. One that writes more is in
   * a loop, and goes on in bytes. A step has digits for just this many.
   */
  static final int LAST_POSITION = 20;

  private Script() {}

  /** Among parts: the layer's field values follow, or the layer has ended. */
  enum Mark {
    FIELDS,
    END
  }

  /**
   * Among parts: what {@code DataOutput} makes of some calls, as opposed to an object that is a
   * byte array.
   *
   * @param text what {@code writeUTF} was given after those bytes
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Block(byte[] bytes, @Nullable String text) {}

  static boolean isObject(@Nullable Object part) {
    return !(part instanceof Mark || part instanceof Block);
  }

  /** The eight bytes, low first, that start with a number as {@code DataOutput} writes it. */
  static long inOrderOfDataOutput(long number, int width) {
    return Long.reverseBytes(number << (Long.SIZE - Byte.SIZE * width));
  }

  static int after(int position) {
    return Math.min(position + 1, LAST_POSITION);
  }

  /** Takes the steps of a layer. By default it drops them. */
  interface Steps {
    default void begin() {}

    default void bytes(byte[] bytes, int offset, int length) {}

    default void object(@Nullable Object object, boolean unshared) {}

    default void fields(@Nullable Object[] values) {}

    default void end() {}
  }

  /** Turns steps straight into the parts of a copy. */
  static final class Copier implements Steps {
    private final List<StoredField> members;
    private final CopyPlace[] fields;
    private final CopyPlace objects;

    /** The parts of each object being copied, innermost first. */
    private final Deque<List<@Nullable Object>> open;

    Copier(ClassInfo.Layer layer, CopySite site, Deque<List<@Nullable Object>> open) {
      members = layer.members();
      fields =
          members.stream()
              .map(each -> FieldColumns.copyPlace(each.plan, site))
              .toArray(CopyPlace[]::new);
      objects = site.place("[]");
      this.open = open;
    }

    private void add(@Nullable Object part) {
      open.getFirst().add(part);
    }

    @Override
    public void bytes(byte[] bytes, int offset, int length) {
      add(new Block(Arrays.copyOfRange(bytes, offset, offset + length), null));
    }

    @Override
    public void object(@Nullable Object object, boolean unshared) {
      add(unshared && object != null ? objects.copyUnshared(object) : objects.copy(object));
    }

    @Override
    public void fields(@Nullable Object[] values) {
      add(Mark.FIELDS);
      for (int i = 0; i < values.length; i++) {
        Object value = values[i];
        if (members.get(i).unshared && value != null) {
          add(fields[i].copyUnshared(value));
        } else {
          add(members.get(i).omissible ? fields[i].copyOrOmit(value) : fields[i].copy(value));
        }
      }
    }

    @Override
    public void end() {
      add(Mark.END);
    }
  }
}
