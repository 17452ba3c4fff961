package dev.sheaf.store.internal.packing;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Text;
import dev.sheaf.internal.frame.FrameView;

/** Puts back the frames that a {@link FramePacker} packed. */
final class FrameUnpacker {
  private final ByteSource in;
  private final int version;
  private final BlockContext context;
  private final ByteSink numbers = new ByteSink();
  private final ByteSink texts = new ByteSink();

  private static final class Group {
    final ByteSource header = new ByteSource();
    int members;
    int next;
    long[][] numbers = {};
    TextColumn[] texts = {};
  }

  /** Strings in an array, with their heads in place of their lengths. */
  @SuppressWarnings("ArrayRecordComponent")
  private record TextColumn(byte[] bytes, Spans strings) {}

  FrameUnpacker(ByteSource in, int version, BlockContext context) {
    this.in = in;
    this.version = version;
    this.context = context;
  }

  /** Restores a run of the given size into an empty sink. */
  void unpack(int size, ByteSink content) {
    Group[] groups = new Group[1 + in.getCount(FramePacker.MAX_GROUPS)];
    long[] codes = new long[in.getCount(size)];
    LongEncoding.unpack(in, codes, codes.length, context.scratch);
    for (int i = 0; i < groups.length; i++) {
      groups[i] = new Group();
    }
    for (long code : codes) {
      groups[ByteSource.checkCount(code, groups.length - 1)].members++;
    }

    int allowance = size; // Each value takes a byte of the content at least.
    for (int i = 1; i < groups.length; i++) {
      Group group = groups[i];
      int members = Math.max(group.members, 1);
      group.numbers = new long[in.getCount(allowance / members)][];
      allowance -= group.numbers.length * members;
      group.texts = new TextColumn[in.getCount(allowance / members)];
      allowance -= group.texts.length * members;
      in.getSection(group.header);
    }
    ByteSource loose = in.copy();
    for (int i = 0; i < groups[0].members; i++) {
      in.take(looseHead(in) / 2);
    }
    unpackColumns(groups);

    for (long code : codes) {
      if (code == 0) {
        putLooseFrame(loose, content);
      } else {
        putFrame(groups[(int) code], content);
      }
      ByteSource.checkCount(content.size(), size);
    }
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

  private void unpackColumns(Group[] groups) {
    for (Group group : groups) {
      for (int column = 0; column < group.texts.length; column++) {
        Spans strings = new Spans(new int[group.members], new int[group.members], group.members);
        group.texts[column] =
            new TextColumn(context.texts.unpack(in, strings, new ByteSink()), strings);
      }
    }
    for (Group group : groups) {
      for (int column = 0; column < group.numbers.length; column++) {
        group.numbers[column] = new long[group.members];
        LongEncoding.unpack(in, group.numbers[column], group.members, context.scratch);
      }
    }
  }

  private void putFrame(Group group, ByteSink content) {
    int member = group.next++;
    numbers.setSize(0);
    for (long[] column : group.numbers) {
      numbers.putRowNumber(column[member]);
    }
    texts.setSize(0);
    for (TextColumn column : group.texts) {
      int head = column.strings().lengths[member];
      int length = Text.byteCount(head);
      texts.putUnsigned(head);
      TextPacker.copy(
          column.bytes(),
          column.strings().starts[member],
          texts.reserve(length + TextPacker.SLACK),
          texts.size(),
          length);
      texts.setSize(texts.size() + length);
      ByteSource.checkCount(texts.size(), BlockType.MAX_CONTENT);
    }
    int start = content.size();
    content.putBytes(group.header.array(), group.header.take(0), group.header.remaining());
    byte[] bytes = content.reserve(2 * Integer.BYTES + numbers.size() + texts.size());
    content.setSize(FrameView.putRowData(numbers, texts, bytes, content.size()));
    context.frame.seal(content, start);
  }
}
