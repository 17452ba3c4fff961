package dev.sheaf.internal.graph;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.frame.ColumnType;
import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.OutOfLine;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.plan.Plan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link WritePlace} wrote. */
public final class ReadPlace extends Source {
  private static final ValueReader NULL =
      new ValueReader() {
        @Override
        public @Nullable Object read() {
          return null;
        }
      };
  private static final ValueReader ABSENT = ValueReader.of(() -> Draft.ABSENT);
  private static final ValueReader[] NO_READERS = {};
  private static final Branch[] NO_BRANCHES = {};

  private final Decoder decoder;
  final Site.Address address;
  private Branch[] branches = NO_BRANCHES;

  /** How many values are left of a column that has only one type. */
  private int run;

  private ValueReader runReader = NULL;
  private long[] tags = NO_LONGS;
  private @Nullable ValueReader[] readersByTag = NO_READERS;

  /**
   * One type at this place.
   *
   * @param token the type's token; of a described type, without the index, which frames vary
   * @param numbering the reader for a frame whose objects must be numbered
   */
  private record Branch(
      int token, StoredTypes.@Nullable Type described, ValueReader plain, ValueReader numbering) {}

  private static final class Numbering extends ValueReader {
    final ValueReader reader;
    private final Links links;

    Numbering(ValueReader reader, Links links) {
      this.reader = reader;
      this.links = links;
    }

    @Override
    public @Nullable Object read() {
      return links.settle(links.reserve(), reader.read());
    }
  }

  ReadPlace(Decoder decoder, Site.Address address) {
    super(decoder.frame, ColumnType.TAGS);
    this.decoder = decoder;
    this.address = address;
  }

  /** Returns the value, or a {@link Draft} of it. */
  public @Nullable Object read() {
    return select().read();
  }

  /** Reads a number of values that came from the data. */
  public @Nullable Object[] readAll(int length) {
    if (length > Lengths.UNPROVEN) {
      return Lengths.read(length, Object[]::new, this::fill);
    }
    @Nullable Object[] array = new Object[length];
    fill(array, 0, length);
    return array;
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
    int index = position;
    if (index < size) {
      ValueReader reader = readersByTag[(int) tags[index]];
      if (reader != null) {
        position = index + 1;
        return reader;
      }
    }
    return selectOther();
  }

  private ValueReader selectOther() {
    return Cold.select(this);
  }

  private static final class Cold extends OutOfLine {
    static ValueReader select(ReadPlace place) {
      return place.selectAny();
    }
  }

  private ValueReader selectAny() {
    if (position < size) { // The tag's first use.
      readersByTag[(int) tags[position]] = nextType();
    } else if (frame.hasRowType()) {
      return nextType();
    } else {
      frame.refill(this);
    }
    return select();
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
        LongSource numbers = own(new LongSource(frame));
        yield ValueReader.of(() -> decoder.links.lookUp(numbers.next()));
      }
      case Token.DEFERRED ->
          ValueReader.of(
              () -> {
                if (!frame.isLinked()) {
                  throw new MalformedException("a frame defers a value without saying so");
                }
                return decoder.links.defer(this::readDeferred);
              });
      default -> {
        Site holder = address.holder();
        Plan plan = holder == null ? null : holder.codec.plan();
        if (plan == null || plan.form() != Plan.Form.FIELDS || !address.step().startsWith(".")) {
          throw new MalformedException("a value is absent that is not a field");
        }
        yield ABSENT;
      }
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
    int count = frame.valueCount(in);
    if (in.remaining() == 0) {
      runReader = nextType();
      run = count;
      return;
    }
    size = count;
    tags = fit(tags);
    LongEncoding.unpack(in, tags, size, scratch);
    long union = 0;
    for (int i = 0; i < count; i++) {
      union |= tags[i];
    }
    // No tag exceeds the number of types, and each type takes a value.
    readersByTag = new ValueReader[1 + ByteSource.checkCount(union, 2 * count)];
  }

  @Override
  protected void clear() {
    super.clear();
    run = 0;
  }
}
