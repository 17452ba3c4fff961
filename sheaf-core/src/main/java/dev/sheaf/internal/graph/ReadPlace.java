package dev.sheaf.internal.graph;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.Source;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link WritePlace} wrote. */
public final class ReadPlace extends Source {
  private static final ValueReader NULL = () -> null;
  private static final ValueReader ABSENT = () -> Draft.ABSENT;
  private static final ValueReader[] NO_READERS = {};
  private static final Branch[] NO_BRANCHES = {};

  private final Decoder decoder;
  private final Site.Address address;
  private Branch[] branches = NO_BRANCHES;

  /** How many values are left of the run that starts the frame's column. */
  private int run;

  private ValueReader runReader = NULL;
  private long[] tags = NO_LONGS;
  private ValueReader[] readersByTag = NO_READERS;
  private int tagsInUse;

  /**
   * One type at this place.
   *
   * @param token the type's token; of a described type, without the index, which frames vary
   * @param numbering the reader for a frame whose objects must be numbered
   */
  private record Branch(
      int token, StoredTypes.@Nullable Type described, ValueReader plain, ValueReader numbering) {}

  private record Numbering(ValueReader reader, Links links) implements ValueReader {
    @Override
    public @Nullable Object read() {
      return links.settle(links.reserve(), reader.read());
    }
  }

  ReadPlace(Decoder decoder, Site.Address address) {
    super(decoder.frame);
    this.decoder = decoder;
    this.address = address;
  }

  /** Returns the value, or a {@link Draft} of it. */
  public @Nullable Object read() {
    return select().read();
  }

  /** Reads a number of values that came from the data. */
  public @Nullable Object[] readAll(int count) {
    return Lengths.read(count, Object[]::new, this::fill);
  }

  private void fill(@Nullable Object[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      values[i] = select().read();
    }
  }

  /** Returns the reader of the next value, which must then be called. */
  public ValueReader select() {
    if (run > 0) {
      run--;
      return runReader;
    }
    return selectTagged();
  }

  private ValueReader selectTagged() {
    if (position < size) {
      int tag = (int) tags[position++];
      return tag < tagsInUse ? readersByTag[tag] : declareTag(tag);
    }
    if (frame.hasRowType()) {
      return nextType();
    }
    frame.refill(this);
    return select();
  }

  private ValueReader declareTag(int tag) {
    if (tag != tagsInUse) {
      throw new MalformedException("a value has a type that was never named");
    }
    if (tag == readersByTag.length) {
      readersByTag = Arrays.copyOf(readersByTag, 2 * tag + 2);
    }
    ValueReader reader = nextType();
    readersByTag[tagsInUse++] = reader;
    return reader;
  }

  private ValueReader nextType() {
    int token = frame.structure.getCount(Integer.MAX_VALUE);
    StoredTypes.Type described = null;
    if ((token & Token.DESCRIBED) != 0) {
      described = decoder.types().described(token >> Token.INDEX_SHIFT);
      token &= Token.DESCRIBED | Token.SHARED;
    }
    Branch branch = branchFor(token, described);
    return frame.isLinked() ? branch.numbering : branch.plain;
  }

  private Branch branchFor(int token, StoredTypes.@Nullable Type described) {
    for (Branch branch : branches) {
      if (branch.token == token && branch.described == described) {
        return branch;
      }
    }
    Branch branch = newBranch(token, described);
    branches = Arrays.copyOf(branches, branches.length + 1);
    branches[branches.length - 1] = branch;
    return branch;
  }

  private Branch newBranch(int token, StoredTypes.@Nullable Type described) {
    int number = token >> Token.INDEX_SHIFT;
    if (described == null && number < Token.MARKERS) {
      ValueReader reader = marker(number);
      return new Branch(token, null, reader, reader);
    }
    StoredTypes.Type type = described != null ? described : decoder.types().numbered(number);
    boolean shared = (token & Token.SHARED) != 0;
    ValueReader reader = shared ? type.sharedReader : null;
    if (reader == null) {
      reader = type.codec.reader(new ReadSite(decoder, address, type.codec));
      if (shared) {
        type.sharedReader = reader;
      }
    }
    boolean numbered = type.codec.nature() != Codec.Nature.VALUE;
    return new Branch(
        token, described, reader, numbered ? new Numbering(reader, decoder.links) : reader);
  }

  private ValueReader marker(int number) {
    return switch (number) {
      case Token.NULL -> NULL;
      case Token.REFERENCE -> {
        LongSource numbers = new LongSource(frame);
        yield () -> decoder.links.lookUp(numbers.next());
      }
      case Token.DEFERRED ->
          () -> {
            if (!frame.isLinked()) {
              throw new MalformedException("a frame defers a value without saying so");
            }
            return decoder.links.defer(this::readDeferred);
          };
      default -> ABSENT;
    };
  }

  /** Reads a value that was deferred here, and so has its number already. */
  private @Nullable Object readDeferred() {
    if (!(select() instanceof Numbering numbering)) {
      throw new MalformedException("a deferred value is not an object");
    }
    return numbering.reader.read();
  }

  @Override
  protected void unpack(ByteSource in, Scratch scratch) {
    int runLength = frame.valueCount(in);
    if (in.remaining() > 0) {
      size = frame.valueCount(in);
      tags = fit(tags);
      LongEncoding.unpack(in, tags, size, scratch);
    }
    runReader = declareTag(0);
    run = runLength;
  }

  @Override
  protected void clear() {
    super.clear();
    run = 0;
    tagsInUse = 0;
  }
}
