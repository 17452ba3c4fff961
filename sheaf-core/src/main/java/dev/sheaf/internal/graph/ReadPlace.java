package dev.sheaf.internal.graph;

import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.cycle.LinkState;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.frame.ColumnKind;
import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.OutOfLine;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.plan.Plan;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link WritePlace} wrote. */
public final class ReadPlace extends Source {
  private static final ValueReader NULL =
      new ValueReader() {
        @Override
        public @Nullable Object read() {
          return null;
        }

        @Override
        public void skip(int count) {}
      };
  private static final ValueReader ABSENT = ValueReader.ofEach(() -> Draft.ABSENT);
  private static final ValueReader[] NO_READERS = {};
  private static final Branch[] NO_BRANCHES = {};

  private final Decoder decoder;
  public final Site.Address address;
  private Branch[] branches = NO_BRANCHES;

  /** The branch that the last value of a row frame took, which is tried first. */
  private int last;

  /** How many values are left of a column that has only one type. */
  private int run;

  private ValueReader runReader = NULL;

  private long[] tags = NO_LONGS;
  private @Nullable ValueReader[] readersByTag = NO_READERS;

  private ScannedPlace scanned = ScannedPlace.EMPTY;

  /**
   * One type at this place.
   *
   * @param token the type's token; of a described type, without the index, which frames vary
   * @param site null for a marker, such as that of null
   * @param numbering the reader for a frame whose objects must be numbered
   */
  public record Branch(
      int token,
      StoredTypes.@Nullable Type described,
      @Nullable ReadSite site,
      ValueReader plain,
      ValueReader numbering) {

    public boolean isNull() {
      return plain == NULL;
    }

    public boolean isDeferred() {
      return site == null && token >> Token.INDEX_SHIFT == Token.DEFERRED;
    }

    /** Passes over the structure's next type if it is this one, which is described. */
    public boolean takeDescribed() {
      return Objects.requireNonNull(described).takeIfNext(token);
    }

    /** Whether its columns also hold the values of other places. */
    public boolean isShared() {
      return (token & Token.SHARED) != 0;
    }
  }

  private static final class Numbering extends ValueReader {
    final ValueReader reader;
    private final LinkState links;

    Numbering(ValueReader reader, LinkState links) {
      this.reader = reader;
      this.links = links;
    }

    @Override
    public @Nullable Object read() {
      return links.settle(links.reserve(), reader.read());
    }

    @Override
    public void skip(int count) {
      reader.skip(count);
    }
  }

  ReadPlace(Decoder decoder, Site.Address address) {
    super(decoder.frame, ColumnKind.TAGS);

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
      values[i] = read();
    }
  }

  /** The types and markers met here so far, in that order. */
  public List<Branch> branches() {
    return Arrays.asList(branches);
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

  /** Like {@link #select}, for a whole record, which often stands in a row frame. */
  ValueReader selectRecord() {
    return frame.hasRowType() ? readerOf(nextTypeInRow()) : select();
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
    if (frame.hasRowType()) {
      return readerOf(nextTypeInRow());
    }
    if (position < size) { // The tag's first use.
      int tag = (int) tags[position];
      Branch branch = nextType();
      if (frame.isScanned()) {
        scanned.types[tag] = branch;
      }
      readersByTag[tag] = frameReaderOf(branch, size - position);
    } else {
      frame.refill(this);
    }
    return select();
  }

  private Branch nextTypeInRow() {
    if (last < branches.length) {
      Branch likely = branches[last];
      if (likely.described == null
          ? frame.structure.takeIfUnsigned(likely.token)
          : likely.takeDescribed()) {
        return likely;
      }
    }
    return nextType();
  }

  private Branch nextType() {
    int token = frame.structure.getCount(Integer.MAX_VALUE);
    return (token & Token.DESCRIBED) == 0
        ? branchFor(token, null)
        : branchFor(
            token & (Token.DESCRIBED | Token.SHARED),
            decoder.types().described(token >> Token.INDEX_SHIFT));
  }

  private ValueReader readerOf(Branch branch) {
    return frame.isLinked() ? branch.numbering : branch.plain;
  }

  /**
   * A root calls generated code directly. Elsewhere, that code knows a type by its usual reader.
   */
  private ValueReader frameReaderOf(Branch branch, int count) {
    boolean direct = address.holder() == null && !frame.isScanned();
    return direct ? readerOf(branch).forRun(count) : readerOf(branch);
  }

  private Branch branchFor(int token, StoredTypes.@Nullable Type described) {
    int index = 0;
    while (index < branches.length
        && (branches[index].token != token || branches[index].described != described)) {
      index++;
    }
    if (index == branches.length) {
      Branch branch = newBranch(token, described);
      branches = Arrays.copyOf(branches, index + 1);
      branches[index] = branch;
    }
    last = index;
    return branches[index];
  }

  private Branch newBranch(int token, StoredTypes.@Nullable Type described) {
    int number = token >> Token.INDEX_SHIFT;
    if (described == null && number < Token.MARKERS) {
      ValueReader reader = marker(number);
      return new Branch(token, null, null, reader, reader);
    }
    StoredTypes.Type type = described != null ? described : decoder.types().numbered(number);
    boolean shared = (token & Token.SHARED) != 0;
    ValueReader reader = shared ? type.sharedReader : null;
    ReadSite site = new ReadSite(decoder, address, type.codec, shared);
    if (reader == null) {
      reader = site.newReader();
      if (shared) {
        type.sharedReader = reader;
      }
    }
    boolean numbered = type.codec.nature() != Codec.Nature.VALUE;
    return new Branch(
        token, described, site, reader, numbered ? new Numbering(reader, decoder.links) : reader);
  }

  private ValueReader marker(int number) {
    return switch (number) {
      case Token.NULL -> NULL;
      case Token.REFERENCE -> {
        LongSource numbers = own(new LongSource(frame));
        yield ValueReader.ofEach(() -> decoder.links.lookUp(numbers.next()), numbers);
      }
      case Token.DEFERRED ->
          ValueReader.of(
              () -> {
                if (!frame.isLinked()) {
                  throw new MalformedException("a frame defers a value without saying so");
                }
                return decoder.links.defer(this::readDeferred);
              },
              deferred -> decoder.skipping.later(() -> skip(deferred)));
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
      Branch only = nextType();
      if (frame.isScanned()) {
        scanned = new ScannedPlace(count, null, 1);
        scanned.types[0] = only;
      }
      runReader = frameReaderOf(only, count);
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
    // No tag exceeds the number of types, and each type takes a value and a token.
    int types = Math.min(count, frame.structure.remaining());
    readersByTag = new ValueReader[1 + ByteSource.checkCount(union, 2 * types)];
    if (frame.isScanned()) {
      scanned = new ScannedPlace(count, tags, readersByTag.length);
    }
  }

  @Override
  protected void hold(ByteSource in) {
    frame.unpack(this, in);
  }

  @Override
  public void skip(long values) {
    if (decoder.skipping.isInOrder()) {
      for (long i = 0; i < values; i++) {
        select().skip(1);
      }
    } else if (values == 0) {
      return;
    } else if (size == 0) {
      run -= ByteSource.checkCount(values, run);
      scanned.skip(0, (int) values, decoder.skipping);
    } else {
      int from = position;
      position += ByteSource.checkCount(values, size - from);
      scanned.skip(from, position, decoder.skipping);
    }
  }

  /** The place as a scan sees it. */
  public ScannedPlace scanned() {
    return scanned;
  }

  @Override
  public int count() {
    return scanned.count;
  }

  @Override
  public void rewind() {
    super.rewind();
    run = size == 0 ? scanned.count : 0;
  }

  @Override
  protected void clear() {
    super.clear();
    run = 0;
    scanned = ScannedPlace.EMPTY;
  }

  @Override
  protected void release() {
    tags = NO_LONGS;
  }
}
