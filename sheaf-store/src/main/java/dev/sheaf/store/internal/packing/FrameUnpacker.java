package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.RowNumber;
import dev.sheaf.internal.encoding.Text;
import dev.sheaf.internal.frame.FrameView;
import java.util.ArrayList;
import java.util.List;

/** Puts back the frames that a {@link FramePacker} packed. */
final class FrameUnpacker {
  private final ByteSource in;
  private final int version;
  private final BlockContext context;
  private final ByteSink rowNumbers = new ByteSink();
  private final ByteSink rowTexts = new ByteSink();
  private final List<Slot> numberSlots = new ArrayList<>();
  private final List<Slot> textSlots = new ArrayList<>();

  // The values of all slots, one slot after another, and how many have been unpacked.
  private long[] numbers = {};
  private int[] textStarts = {};
  private int[] textHeads = {};
  private int numbersDone;
  private int textsDone;

  private static final class Group {
    final ByteSource header = new ByteSource();
    int members;
    int next;

    // For each slot, the index of its first value.
    int[] numbers = {};
    int[] texts = {};

    /** For each slot of texts, the array that has their bytes. */
    byte[][] textBytes = {};
  }

  /** See {@link SharedColumns}. */
  private record Slot(Group group, int position) {}

  FrameUnpacker(ByteSource in, int version, BlockContext context) {
    this.in = in;
    this.version = version;
    this.context = context;
  }

  /** Restores a run of at most the given size into an empty sink, and says where its frames are. */
  Spans unpack(int size, ByteSink content) {
    int head = in.getByte();
    int groupCount = ByteSource.checkCount(head & ~FramePacker.SHARED, FramePacker.MAX_GROUPS);
    Group[] groups = new Group[1 + groupCount];
    int count = in.getCount(size);
    long[] codes = context.scratch.borrow(count);
    LongEncoding.unpack(in, codes, count, context.scratch);
    for (int i = 0; i < groups.length; i++) {
      groups[i] = new Group();
    }
    for (int i = 0; i < count; i++) {
      groups[ByteSource.checkCount(codes[i], groupCount)].members++;
    }

    Spans frames = context.ints.spans(count);
    int mark = context.ints.mark();
    readGroups(groups, size);
    ByteSource loose = in.copy();
    for (int i = 0; i < groups[0].members; i++) {
      in.take(looseHead(in) / 2);
    }
    columns(textSlots, head != groupCount).forEach(this::unpackTexts);
    columns(numberSlots, head != groupCount).forEach(this::unpackNumbers);

    for (int i = 0; i < count; i++) {
      frames.starts[i] = content.size();
      if (codes[i] == 0) {
        putLooseFrame(loose, content);
      } else {
        putFrame(groups[(int) codes[i]], content);
      }
      frames.lengths[i] = ByteSource.checkCount(content.size(), size) - frames.starts[i];
    }
    context.scratch.giveBack();
    context.scratch.giveBack();
    context.ints.giveBackTo(mark);
    return frames;
  }

  /** Also borrows the arrays for the groups' values. */
  private void readGroups(Group[] groups, int size) {
    int numberCount = 0;
    int textCount = 0;
    for (int i = 1; i < groups.length; i++) {
      Group group = groups[i];
      if (group.members == 0) {
        throw new MalformedException("a group has no frame");
      }
      // Each value takes a byte of the content at least.
      group.numbers = addSlots(group, size - numberCount - textCount, numberSlots);
      numberCount += group.numbers.length * group.members;
      group.texts = addSlots(group, size - numberCount - textCount, textSlots);
      textCount += group.texts.length * group.members;
      group.textBytes = new byte[group.texts.length][];
      in.getSection(group.header);
    }
    numbers = context.scratch.borrow(numberCount);
    textStarts = context.ints.borrow(textCount);
    textHeads = context.ints.borrow(textCount);
  }

  private int[] addSlots(Group group, int mostValues, List<Slot> slots) {
    int count = in.getCount(mostValues / group.members);
    for (int position = 0; position < count; position++) {
      slots.add(new Slot(group, position));
    }
    return new int[count];
  }

  /** Twice the stored length of a frame of no group, plus one if its checksum is left out. */
  private int looseHead(ByteSource loose) {
    return version == 1
        ? 2 * loose.getCount(loose.remaining())
        : loose.getCount(2 * loose.remaining());
  }

  private void putLooseFrame(ByteSource loose, ByteSink content) {
    int head = looseHead(loose);
    int start = content.size();
    content.putBytes(loose.array(), loose.take(head / 2), head / 2);
    if (head % 2 == 1) {
      context.frame.seal(content, start);
    }
  }

  private List<List<Slot>> columns(List<Slot> slots, boolean shared) {
    return shared ? SharedColumns.read(in, slots, context) : SharedColumns.none(slots);
  }

  private static int countValues(List<Slot> column) {
    int count = 0;
    for (Slot slot : column) {
      count += slot.group.members;
    }
    return count;
  }

  private void unpackTexts(List<Slot> column) {
    int mark = context.ints.mark();
    Spans strings = context.ints.spans(countValues(column));
    byte[] bytes = context.texts.unpack(in, strings, new ByteSink());
    System.arraycopy(strings.starts, 0, textStarts, textsDone, strings.count);
    System.arraycopy(strings.lengths, 0, textHeads, textsDone, strings.count);
    for (Slot slot : column) {
      slot.group.textBytes[slot.position] = bytes;
      slot.group.texts[slot.position] = textsDone;
      textsDone += slot.group.members;
    }
    context.ints.giveBackTo(mark);
  }

  private void unpackNumbers(List<Slot> column) {
    int count = countValues(column);
    long[] words = context.scratch.borrow(count);
    LongEncoding.unpack(in, words, count, context.scratch);
    System.arraycopy(words, 0, numbers, numbersDone, count);
    for (Slot slot : column) {
      slot.group.numbers[slot.position] = numbersDone;
      numbersDone += slot.group.members;
    }
    context.scratch.giveBack();
  }

  private void putFrame(Group group, ByteSink content) {
    int member = group.next++;
    byte[] bytes = rowNumbers.reserve(group.numbers.length * RowNumber.MAX_LENGTH);
    int end = 0;
    for (int first : group.numbers) {
      end = RowNumber.put(bytes, end, numbers[first + member]);
    }
    rowNumbers.setSize(end);
    for (int slot = 0; slot < group.texts.length; slot++) {
      int index = group.texts[slot] + member;
      int length = Text.byteCount(textHeads[index]);
      bytes = rowTexts.reserve(Character.BYTES + length + TextPacker.SLACK);
      int at = ByteSink.putUnsigned(bytes, rowTexts.size(), textHeads[index]);
      TextPacker.copy(group.textBytes[slot], textStarts[index], bytes, at, length);
      rowTexts.setSize(ByteSource.checkCount((long) at + length, BlockType.MAX_CONTENT));
    }
    int start = content.size();
    content.putBytes(group.header.array(), group.header.position(), group.header.remaining());
    bytes = content.reserve(2 * Integer.BYTES + rowNumbers.size() + rowTexts.size());
    content.setSize(FrameView.putRowData(rowNumbers, rowTexts, bytes, content.size()));
    context.frame.seal(content, start);
    rowNumbers.setSize(0);
    rowTexts.setSize(0);
  }
}
