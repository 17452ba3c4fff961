package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.RowNumber;
import dev.sheaf.internal.encoding.Text;
import dev.sheaf.internal.frame.FrameView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns a run of Sheaf's row frames into columns. Frames that have one header, and as many numbers
 * and texts, form a group, in which the n-th number of each frame makes a column, as does the n-th
 * text. Frames of no sizeable group are kept whole. Row frames' checksums are verified and left
 * out. The frames may also be the values of a binary column, as from the Dataset encoder.
 */
final class FramePacker implements RecordRun {
  static final int MIN_GROUP = 4;
  static final int MAX_GROUPS = 64;

  /** Set beside the number of groups if some of their slots share columns. */
  static final int SHARED = 0x80;

  /** With fewer slots, the table of their columns costs more than sharing saves. */
  private static final int MIN_SHARED_SLOTS = 32;

  /** A slot with this many values packs well by itself. */
  private static final int MAX_SHARED_VALUES = 1024;

  /** Values in smaller groups take twice as long in columns as they do as text, and gain little. */
  private static final int MIN_VALUE_GROUP = 16;

  private final BlockContext context;
  private final ByteSource numberSection = new ByteSource();

  // The values of all frames in the run, in order.
  private long[] numbers = {};
  private int[] textStarts = {};
  private char[] textHeads = {};
  private int numberCount;
  private int textCount;

  private byte[] bytes = {};
  private final List<Group> groups = new ArrayList<>();
  private final List<@Nullable Group> groupOfFrame = new ArrayList<>();
  private final Spans frames = new Spans(0);

  /** The frames whose checksums can be computed anew. */
  private final BitSet sealed = new BitSet();

  /** The n-th number or text of each frame in a group. {@code firsts} has each frame's first. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Slot(int[] firsts, int count, int position) {}

  private static final class Group {
    final int header;
    final int headerLength;
    final int numbers;
    final int texts;

    /** For each member, the index of its first number and, as the length, of its first text. */
    final Spans members = new Spans(16);

    int code;

    Group(int header, int headerLength, int numbers, int texts) {
      this.header = header;
      this.headerLength = headerLength;
      this.numbers = numbers;
      this.texts = texts;
    }
  }

  FramePacker(BlockContext context) {
    this.context = context;
  }

  private void start(byte[] source) {
    bytes = source;
    groups.clear();
    groupOfFrame.clear();
    frames.count = 0;
    sealed.clear();
    numberCount = 0;
    textCount = 0;
  }

  /** Finds the run of whole frames at an offset, and returns where it ends. */
  int scan(byte[] source, int from, int to) {
    start(source);
    FrameView frame = context.frame;
    int end = from;
    for (int count = 0; count < MIN_GROUP; count++, end += frame.length()) {
      if (!frame.parse(bytes, end, to)) {
        return end; // Too few to be worth splitting, as in most small blocks.
      }
    }
    for (; frame.parse(bytes, from, to); from += frame.length()) {
      add(frame, from, frame.length(), true);
    }
    return from;
  }

  /** Packs a column's values if a good part of them are frames in groups, or writes nothing. */
  boolean tryValues(byte[] source, Spans values, int total) {
    FrameView frame = context.frame;
    if (values.count < MIN_VALUE_GROUP || !isFrame(frame, source, values, 0)) {
      return false;
    }
    start(source);
    for (int i = 0; i < values.count; i++) {
      add(frame, values.starts[i], values.lengths[i], isFrame(frame, source, values, i));
    }
    int grouped = 0;
    for (int i = 0; i < values.count; i++) {
      Group group = groupOfFrame.get(i);
      grouped += group != null && group.members.count >= MIN_VALUE_GROUP ? values.lengths[i] : 0;
    }
    if (grouped <= total / 4) {
      return false;
    }
    context.body.putByte(ValueForm.FRAMES);
    pack(true);
    return true;
  }

  private static boolean isFrame(FrameView frame, byte[] source, Spans values, int index) {
    int start = values.starts[index];
    return frame.parse(source, start, start + values.lengths[index])
        && frame.length() == values.lengths[index];
  }

  private void add(FrameView frame, int start, int length, boolean isFrame) {
    boolean sound = isFrame && frame.isRows() && frame.hasRightChecksum();
    if (sound) {
      sealed.set(frames.count);
    }
    frames.add(start, length);
    groupOfFrame.add(sound ? join(frame, start) : null);
  }

  @Override
  public BlockType type() {
    return BlockType.FRAMES;
  }

  @Override
  public int count() {
    return frames.count;
  }

  @Override
  public int estimateLz4(Lz4Estimator estimator) {
    int last = frames.count - 1;
    int end = frames.starts[last] + frames.lengths[last];
    int withChecksums = estimator.estimate(bytes, frames.starts[0], end, frames.count, 1);
    return Math.max(withChecksums / 2, withChecksums - Integer.BYTES * frames.count);
  }

  @Override
  public void packColumns() {
    pack(true);
  }

  @Override
  public boolean packWhole() {
    pack(false);
    return true;
  }

  /** Whether the run has any group that is worth columns. */
  boolean foundGroups() {
    return !groups.isEmpty() && groups.stream().anyMatch(group -> group.members.count >= MIN_GROUP);
  }

  private @Nullable Group join(FrameView frame, int start) {
    int firstNumber = numberCount;
    int firstText = textCount;
    try {
      split(frame.data);
    } catch (MalformedException e) {
      return null;
    }
    Group group =
        groupFor(start, frame.headerLength(), numberCount - firstNumber, textCount - firstText);
    if (group != null) {
      group.members.add(firstNumber, firstText);
    }
    return group;
  }

  private void split(ByteSource data) {
    data.getSection(numberSection);
    if (numberSection.remaining() > numbers.length - numberCount) {
      numbers = Arrays.copyOf(numbers, 2 * numberCount + numberSection.remaining());
    }
    numberCount = RowNumber.getAll(numberSection, numbers, numberCount);
    while (data.remaining() > 0) {
      if (textCount == textHeads.length) {
        textHeads = Arrays.copyOf(textHeads, 2 * textCount + 256);
        textStarts = Arrays.copyOf(textStarts, textHeads.length);
      }
      int head = data.getCount(Text.MAX_HEAD);
      textHeads[textCount] = (char) head;
      textStarts[textCount] = data.take(Text.byteCount(head));
      textCount++;
    }
  }

  private @Nullable Group groupFor(int header, int length, int numbersInFrame, int textsInFrame) {
    for (int i = 0; i < groups.size(); i++) {
      Group group = groups.get(i);
      if (group.numbers == numbersInFrame
          && group.texts == textsInFrame
          && Arrays.equals(
              bytes,
              header,
              header + length,
              bytes,
              group.header,
              group.header + group.headerLength)) {
        return group;
      }
    }
    if (groups.size() == MAX_GROUPS) {
      return null;
    }
    groups.add(new Group(header, length, numbersInFrame, textsInFrame));
    return groups.get(groups.size() - 1);
  }

  /** Packs the run that was scanned last: in groups, or with all its frames kept whole. */
  private void pack(boolean grouped) {
    ByteSink out = context.body;
    List<Group> kept = new ArrayList<>();
    for (Group group : groups) {
      group.code = 0;
      if (grouped && group.members.count >= MIN_GROUP) {
        kept.add(group);
        group.code = kept.size();
      }
    }
    long[] codes = context.scratch.borrow(frames.count);
    for (int i = 0; i < frames.count; i++) {
      Group group = groupOfFrame.get(i);
      codes[i] = group == null ? 0 : group.code;
    }
    List<Slot> textSlots = new ArrayList<>();
    List<Slot> numberSlots = new ArrayList<>();
    for (Group group : kept) {
      addSlots(group.members.lengths, group.members.count, group.texts, textSlots);
      addSlots(group.members.starts, group.members.count, group.numbers, numberSlots);
    }
    boolean shared = textSlots.size() + numberSlots.size() >= MIN_SHARED_SLOTS;
    out.putByte(kept.size() | (shared ? SHARED : 0));
    out.putUnsigned(frames.count);
    LongEncoding.pack(codes, frames.count, out, context.scratch);
    context.scratch.giveBack();

    int textStart = out.size();
    for (Group group : kept) {
      out.putUnsigned(group.numbers);
      out.putUnsigned(group.texts);
      out.putUnsigned(group.headerLength);
      out.putBytes(bytes, group.header, group.headerLength);
    }
    for (int i = 0; i < frames.count; i++) {
      Group group = groupOfFrame.get(i);
      if (group == null || group.code == 0) {
        int length = frames.lengths[i] - (sealed.get(i) ? Integer.BYTES : 0);
        out.putUnsigned(2L * length + (sealed.get(i) ? 1 : 0));
        out.putBytes(bytes, frames.starts[i], length);
      }
    }
    context.segments.markText(textStart, out.size());
    // Texts stand side by side, so that they are compressed as one.
    columns(textSlots, shared, index -> textHeads[index]).forEach(this::packTexts);
    columns(numberSlots, shared, index -> numbers[index]).forEach(this::packNumbers);
  }

  private static void addSlots(int[] firsts, int count, int positions, List<Slot> slots) {
    for (int position = 0; position < positions; position++) {
      slots.add(new Slot(firsts, count, position));
    }
  }

  private List<List<Slot>> columns(List<Slot> slots, boolean shared, IntToLongFunction values) {
    return shared
        ? SharedColumns.write(
            slots, slot -> slot.count < MAX_SHARED_VALUES ? signature(slot, values) : slot, context)
        : SharedColumns.none(slots);
  }

  /** The rough size, spread and step of a slot's values, which the slots of one field share. */
  private static Object signature(Slot slot, IntToLongFunction values) {
    long first = values.applyAsLong(slot.firsts[0] + slot.position);
    long min = first;
    long max = first;
    long steps = 0;
    for (int i = 1; i < slot.count; i++) {
      long value = values.applyAsLong(slot.firsts[i] + slot.position);
      min = Math.min(min, value);
      max = Math.max(max, value);
      steps |= value - first;
    }
    return Long.numberOfLeadingZeros(max) << 16
        | Long.numberOfLeadingZeros(max - min) << 8
        | Long.numberOfTrailingZeros(steps);
  }

  private static int countValues(List<Slot> column) {
    int count = 0;
    for (Slot slot : column) {
      count += slot.count;
    }
    return count;
  }

  private void packTexts(List<Slot> column) {
    int count = countValues(column);
    int mark = context.ints.mark();
    int[] starts = context.ints.borrow(count);
    char[] heads = context.texts.narrowHeads(count);
    int total = 0;
    int at = 0;
    for (Slot slot : column) {
      for (int i = 0; i < slot.count; i++, at++) {
        int index = slot.firsts[i] + slot.position;
        starts[at] = textStarts[index];
        heads[at] = textHeads[index];
        total += Text.byteCount(heads[at]);
      }
    }
    context.texts.pack(bytes, starts, heads, count, total);
    context.ints.giveBackTo(mark);
  }

  private void packNumbers(List<Slot> column) {
    int count = countValues(column);
    long[] words = context.scratch.borrow(count);
    int at = 0;
    for (Slot slot : column) {
      for (int i = 0; i < slot.count; i++) {
        words[at + i] = numbers[slot.firsts[i] + slot.position];
      }
      at += slot.count;
    }
    LongEncoding.pack(words, count, context.body, context.scratch);
    context.scratch.giveBack();
  }
}
