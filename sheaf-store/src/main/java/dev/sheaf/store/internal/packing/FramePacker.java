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
import org.jspecify.annotations.Nullable;

/**
 * Turns a run of Sheaf's row frames into columns. Frames that have one header, and as many numbers
 * and texts, form a group, in which the n-th number of each frame makes a column, as does the n-th
 * text. Frames of no sizeable group are kept whole. Row frames' checksums are verified and left
 * out.
 */
final class FramePacker implements RecordRun {
  static final int MIN_GROUP = 4;
  static final int MAX_GROUPS = 64;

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

  /** Finds the run of whole frames at an offset, and returns where it ends. */
  int scan(byte[] source, int from, int to) {
    bytes = source;
    groups.clear();
    groupOfFrame.clear();
    frames.count = 0;
    sealed.clear();
    numberCount = 0;
    textCount = 0;
    FrameView frame = context.frame;
    int end = from;
    for (int count = 0; count < MIN_GROUP; count++, end += frame.length()) {
      if (!frame.parse(bytes, end, to)) {
        return end; // Too few to be worth splitting, as in most small blocks.
      }
    }
    for (; frame.parse(bytes, from, to); from += frame.length()) {
      boolean sound = frame.isRows() && frame.hasRightChecksum();
      sealed.set(frames.count, sound);
      frames.add(from, frame.length());
      groupOfFrame.add(sound ? join(frame, from) : null);
    }
    return from;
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
    while (numberSection.remaining() > 0) {
      if (numberCount == numbers.length) {
        numbers = Arrays.copyOf(numbers, 2 * numberCount + 256);
      }
      int start = numberSection.position();
      numbers[numberCount] = RowNumber.get(numberSection);
      if (numberSection.position() - start != RowNumber.lengthOf(numbers[numberCount])) {
        throw new MalformedException("a number would come back shorter");
      }
      numberCount++;
    }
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
    out.putUnsigned(kept.size());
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
    kept.forEach(this::packTexts); // Side by side, so that they are compressed as one.
    kept.forEach(this::packNumbers);
  }

  private void packTexts(Group group) {
    Spans members = group.members;
    int[] starts = new int[members.count];
    char[] heads = new char[members.count];
    for (int column = 0; column < group.texts; column++) {
      int total = 0;
      for (int i = 0; i < members.count; i++) {
        starts[i] = textStarts[members.lengths[i] + column];
        heads[i] = textHeads[members.lengths[i] + column];
        total += Text.byteCount(heads[i]);
      }
      context.texts.pack(bytes, starts, heads, members.count, total);
    }
  }

  private void packNumbers(Group group) {
    Spans members = group.members;
    long[] words = context.scratch.borrow(members.count);
    for (int column = 0; column < group.numbers; column++) {
      for (int i = 0; i < members.count; i++) {
        words[i] = numbers[members.starts[i] + column];
      }
      LongEncoding.pack(words, members.count, context.body, context.scratch);
    }
    context.scratch.giveBack();
  }
}
