package dev.sheaf.internal.object;

import static dev.sheaf.internal.object.Script.BYTES;
import static dev.sheaf.internal.object.Script.DIGIT;
import static dev.sheaf.internal.object.Script.DIGIT_BITS;
import static dev.sheaf.internal.object.Script.DOUBLE;
import static dev.sheaf.internal.object.Script.END;
import static dev.sheaf.internal.object.Script.FIELDS;
import static dev.sheaf.internal.object.Script.LAST_POSITION;
import static dev.sheaf.internal.object.Script.OBJECT;
import static dev.sheaf.internal.object.Script.TEXT;
import static dev.sheaf.internal.object.Script.after;

import dev.sheaf.internal.frame.BytesSink;
import dev.sheaf.internal.frame.DoubleSink;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.StringSink;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.shape.FieldColumns;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the steps of a {@link Script} into columns. */
final class ScriptWriter implements Script.Steps {
  private final List<StoredField> members;
  private final boolean scripted;
  private final Object[] fields;
  private final WritePlace objects;
  private final WriteSite site;
  private Position[] positions = {};
  private int position;

  // The numbers that wait for their step, and its digits so far.
  private final long[] numbers = new long[LAST_POSITION];
  private int waiting;
  private long digits;

  /**
   * The columns of one of a hook's values, and of the steps that lead up to it. Lengths stand apart
   * from numbers, since a scan takes the steps of nested objects in another order.
   */
  private record Position(
      LongSink steps,
      LongSink numbers,
      DoubleSink doubles,
      StringSink texts,
      LongSink lengths,
      BytesSink bytes) {}

  ScriptWriter(ClassInfo.Layer layer, WriteSite site) {
    members = layer.members();
    scripted = layer.writeObject() != null;
    fields = members.stream().map(each -> FieldColumns.sink(each.plan, site)).toArray();
    objects = site.place("[]");
    this.site = site;
  }

  @Override
  public void begin() {
    position = 0;
    waiting = 0;
    digits = 0;
  }

  /** Whether a number or a text can follow as such, and not just as bytes. */
  boolean takesValue() {
    return position + waiting < LAST_POSITION;
  }

  void number(long value, int width) {
    hold(value, Integer.SIZE - Integer.numberOfLeadingZeros(width));
  }

  void number(double value) {
    hold(Double.doubleToRawLongBits(value), DOUBLE);
  }

  private void hold(long bits, long digit) {
    numbers[waiting++] = bits;
    digits |= digit << (DIGIT_BITS * waiting);
  }

  /** Writes a step with its numbers, and returns the columns for its action. */
  private Position step(int action) {
    int end = position + waiting;
    Position[] columns = end < positions.length ? positions : addPositions(end);
    columns[position].steps.add(digits | action);
    long rest = digits;
    for (int i = 0; i < waiting; i++) {
      rest >>= DIGIT_BITS;
      if ((rest & DIGIT) == DOUBLE) {
        columns[position + i].doubles.add(Double.longBitsToDouble(numbers[i]));
      } else {
        columns[position + i].numbers.add(numbers[i]);
      }
    }
    position = action >= TEXT ? after(end) : end;
    waiting = 0;
    digits = 0;
    return columns[end];
  }

  private Position[] addPositions(int last) {
    int known = positions.length;
    positions = Arrays.copyOf(positions, last + 1);
    for (int i = known; i <= last; i++) {
      positions[i] =
          new Position(
              site.longs(),
              site.longs(),
              site.doubles(),
              site.strings(),
              site.longs(),
              site.bytes());
    }
    return positions;
  }

  void text(String text) {
    step(TEXT).texts.add(text);
  }

  @Override
  public void bytes(byte[] bytes, int offset, int length) {
    Position columns = step(BYTES);
    columns.lengths.add(length);
    columns.bytes.add(bytes, offset, length);
  }

  @Override
  public void object(@Nullable Object object, boolean unshared) {
    step(OBJECT);
    int own = position; // The object may use this writer too.
    if (unshared && object != null) {
      objects.writeUnshared(object);
    } else {
      objects.write(object);
    }
    position = own;
  }

  @Override
  public void fields(@Nullable Object[] values) {
    if (scripted) {
      step(FIELDS);
    }
    int own = position;
    for (int i = 0; i < values.length; i++) {
      members.get(i).write(fields[i], values[i]);
    }
    position = own;
  }

  @Override
  public void end() {
    if (scripted) {
      step(END);
    }
  }
}
