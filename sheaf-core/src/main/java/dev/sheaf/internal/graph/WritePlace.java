package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.LongEncoding;
import dev.sheaf.internal.encoding.Scratch;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.Sink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A position in the record that can hold null or any class: a field, a list's elements, a root.
 * Each type met here is a branch with columns of its own. The place's column says which branch each
 * value took: first a run of the frame's first branch, then a tag for each remaining value.
 */
public final class WritePlace extends Sink {
  private static final int SCANNED_CLASSES = 8;
  private static final long[] NO_TAGS = {};
  private static final Class<?>[] NO_CLASSES = {};
  private static final Branch[] NO_BRANCHES = {};
  private static final ValueWriter NOTHING = value -> {};
  private static final Branch NO_BRANCH = new Branch(null, 0, NOTHING, Encoder.UNTRACKED);

  private final Encoder encoder;
  private final Site.Address address;

  private Class<?>[] classes = NO_CLASSES;
  private Branch[] classBranches = NO_BRANCHES;
  private @Nullable Map<Class<?>, Branch> otherClasses;
  private final List<Branch> branches = new ArrayList<>(2);
  private final Branch nulls = marker(Token.NULL, NOTHING);
  private @Nullable Branch references;
  private @Nullable Branch deferrals;
  private @Nullable Branch absences;

  private Branch runBranch = NO_BRANCH;
  private @Nullable Class<?> runClass;
  private int run;
  private int runLimit;

  private long[] tags = NO_TAGS;
  private int tagsInUse;

  private static final class Branch {
    final WrittenTypes.@Nullable Type type;

    /** The whole token of a numbered type; of a described one, only whether it is shared. */
    final int token;

    final ValueWriter writer;
    final int maxDepth;

    /** The frame in which {@link #tag} holds. */
    long frame = -1;

    int tag;

    Branch(WrittenTypes.@Nullable Type type, int token, ValueWriter writer, int maxDepth) {
      this.type = type;
      this.token = token;
      this.writer = writer;
      this.maxDepth = maxDepth;
    }
  }

  WritePlace(Encoder encoder, Site.Address address) {
    super(encoder.frame);
    this.encoder = encoder;
    this.address = address;
  }

  @SuppressWarnings("NullAway") // Null gets a writer that ignores it.
  public void write(@Nullable Object value) {
    select(value).write(value);
  }

  /**
   * Notes which branch the value takes, and returns the writer that it must then be given to.
   * Generated code makes that call itself, so that the JIT profiles each field apart.
   */
  public ValueWriter select(@Nullable Object value) {
    if (value != null && value.getClass() == runClass && run < runLimit) {
      Branch branch = runBranch;
      if (branch.maxDepth == Encoder.UNTRACKED || encoder.admit(value, branch.maxDepth)) {
        run++;
        return branch.writer;
      }
    }
    return selectAny(value);
  }

  private ValueWriter selectAny(@Nullable Object value) {
    if (value == null) {
      return take(nulls, null);
    }
    Branch branch = branchFor(value.getClass());
    if (branch.maxDepth == Encoder.UNTRACKED || encoder.admit(value, branch.maxDepth)) {
      return take(branch, value.getClass());
    }
    return selectLink(value);
  }

  /** Like {@link #select}, for a field that its owner's constructor can supply instead. */
  public ValueWriter selectOrOmit(@Nullable Object value) {
    if (value == null || !encoder.shouldOmit(value)) {
      return select(value);
    }
    if (absences == null) {
      absences = marker(Token.ABSENT, NOTHING);
    }
    return take(absences, null);
  }

  /** Writes a value as a new object, by a codec other than the one for its class. */
  public void writeAs(Object value, Codec codec) {
    Branch branch = branchFor(codec);
    encoder.skipIdentity();
    take(branch, null).write(value);
  }

  /** Writes a value as a new object, whether or not the record has met it. */
  public void writeUnshared(Object value) {
    Branch branch = branchFor(value.getClass());
    if (branch.maxDepth == Encoder.UNTRACKED || !encoder.admit(new Object(), branch.maxDepth)) {
      write(value);
    } else {
      take(branch, null).write(value);
    }
  }

  /** Writes a value that was deferred here, and so has its number already. */
  void writeDeferred(Object value) {
    take(branchFor(value.getClass()), null).write(value);
  }

  private ValueWriter selectLink(Object value) {
    Branch branch;
    if (encoder.identityOf(value) != Identities.UNKNOWN) {
      if (references == null) {
        LongSink numbers = new LongSink(frame);
        references = marker(Token.REFERENCE, known -> numbers.add(encoder.identityOf(known)));
      }
      branch = references;
    } else {
      if (deferrals == null) {
        deferrals = marker(Token.DEFERRED, deep -> encoder.defer(this, deep));
      }
      branch = deferrals;
    }
    frame.markLinked();
    return take(branch, null);
  }

  private static Branch marker(int number, ValueWriter writer) {
    return new Branch(null, number << Token.INDEX_SHIFT, writer, Encoder.UNTRACKED);
  }

  private ValueWriter take(Branch branch, @Nullable Class<?> type) {
    if (size < limit && branch.frame == frame.number()) {
      tags[size++] = branch.tag;
    } else if (branch == runBranch && run < runLimit) {
      run++;
    } else if (frame.admitValue()) {
      declare(branch);
    } else {
      takeInColumn(branch, type);
    }
    return branch.writer;
  }

  private void takeInColumn(Branch branch, @Nullable Class<?> type) {
    if (branch.frame != frame.number()) {
      declare(branch);
      branch.frame = frame.number();
      branch.tag = tagsInUse++;
    }
    if (size == 0 && branch.tag == 0) {
      runBranch = branch;
      runClass = type;
      runLimit = frame.grant(this, runLimit, 1, 1);
      run++;
    } else {
      runLimit = 0;
      if (size == limit && extend(1, Long.BYTES, tags.length)) {
        tags = Arrays.copyOf(tags, limit);
      }
      tags[size++] = branch.tag;
    }
  }

  private void declare(Branch branch) {
    WrittenTypes.Type type = branch.type;
    if (type == null || type.codec.plan() == null) {
      frame.structure.putUnsigned(branch.token);
    } else if (!encoder.types.declare(type, branch.token)) {
      throw failure(
          type.codec.type(), "shares its name with a class of another loader in the same stream");
    }
  }

  private Branch branchFor(Class<?> type) {
    Class<?>[] known = classes;
    for (int i = 0; i < known.length; i++) {
      if (known[i] == type) {
        return classBranches[i];
      }
    }
    Branch branch = otherClasses == null ? null : otherClasses.get(type);
    return branch != null ? branch : addClass(type);
  }

  private Branch addClass(Class<?> type) {
    Codec codec;
    try {
      codec = encoder.catalog.codecFor(type);
    } catch (Catalog.Refusal refusal) {
      throw failure(type, String.valueOf(refusal.getMessage()));
    }
    Branch branch = branchFor(codec);
    String unlisted = encoder.catalog.unlistedName(type, codec);
    if (unlisted != null) {
      encoder.noteUnlisted(unlisted);
      return branch;
    }
    int count = classes.length;
    if (count < SCANNED_CLASSES) {
      classes = Arrays.copyOf(classes, count + 1);
      classBranches = Arrays.copyOf(classBranches, count + 1);
      classes[count] = type;
      classBranches[count] = branch;
    } else {
      if (otherClasses == null) {
        otherClasses = new HashMap<>();
      }
      otherClasses.put(type, branch);
    }
    return branch;
  }

  private Branch branchFor(Codec anyCodec) {
    WrittenTypes.Type type = encoder.types.of(anyCodec);
    for (Branch branch : branches) {
      if (branch.type == type) {
        return branch;
      }
    }
    Codec codec = type.codec;
    boolean shared = Site.foldsBack(address, codec);
    ValueWriter writer = shared ? type.sharedWriter : null;
    if (writer == null) {
      writer = codec.writer(new WriteSite(encoder, address, codec, shared));
      if (shared) {
        type.sharedWriter = writer;
      }
    }
    int token =
        (codec.plan() == null ? codec.number() << Token.INDEX_SHIFT : 0)
            | (shared ? Token.SHARED : 0);
    Branch branch = new Branch(type, token, writer, Encoder.maxDepth(codec, address));
    branches.add(branch);
    return branch;
  }

  private SheafException failure(Class<?> type, String reason) {
    return Site.failure("write", address, type, reason, null);
  }

  @Override
  protected void pack(ByteSink out, Scratch scratch) {
    out.putUnsigned(run);
    if (size > 0) {
      out.putUnsigned(size);
      LongEncoding.pack(tags, size, out, scratch);
    }
  }

  @Override
  protected void clear() {
    super.clear();
    run = 0;
    runLimit = 0;
    tagsInUse = 0;
  }
}
