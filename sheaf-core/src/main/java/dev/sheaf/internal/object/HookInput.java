package dev.sheaf.internal.object;

import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.cycle.PartSupplier;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.graph.BuildSite;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.io.StreamCorruptedException;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stream that a class's own read hook sees. It replays the parts of one layer. */
@SuppressWarnings("BanSerializableRead")
final class HookInput extends ObjectInputStream {
  /** The size of the blocks of Java serialization, which a hook can get in one call. */
  private static final int JOINED_SIZE = 1024;

  private static final int SLOTS_PER_PART = 256;

  private static final byte[] NO_BYTES = {};
  private static final Object[] NO_SKETCH = {};
  private static final Object[] NO_PARTS = {Script.Mark.END};

  private final FieldBinding.Layer layer;
  private final BuildSite site;
  private final DataInputStream data = new DataInputStream(this);

  private Object current = NO_PARTS;
  private @Nullable Object[] parts = NO_PARTS;
  private int next;
  private byte[] block = NO_BYTES;
  private int inBlock;

  /** What follows the block's bytes, until it is read. */
  private @Nullable String text;

  private PartSupplier supply = PartSupplier.WHOLE;

  /**
   * In a cycle, what the fields were set to ahead of the hook. It finds them empty, as in Java;
   * they are set again while its parts are built, which may hash the object.
   */
  private @Nullable Object[] sketch = NO_SKETCH;

  /** The object's state when a hook started late, until that hook first reads something. */
  private @Nullable Snapshot beforeLateHook;

  private HookInput(FieldBinding.Layer layer, BuildSite site) throws IOException {
    this.layer = layer;
    this.site = site;
    // The JDK's collections ask before they allocate a table of the size that the data states.
    ObjectInputFilter lengths =
        info ->
            info.arrayLength() > (long) SLOTS_PER_PART * parts.length
                ? ObjectInputFilter.Status.REJECTED
                : ObjectInputFilter.Status.UNDECIDED;
    setObjectInputFilter(ObjectInputFilter.merge(lengths, getObjectInputFilter()));
  }

  static HookInput of(FieldBinding.Layer layer, BuildSite site) {
    try {
      return new HookInput(layer, site);
    } catch (IOException e) {
      throw UserCode.unchecked(e);
    }
  }

  void admit(Class<?> type) {
    site.admit(type);
  }

  /** Runs the hook on the layer that starts at {@code start}. Calls nest, between two blocks. */
  void replay(
      MethodHandle hook, Object object, @Nullable Object[] parts, int start, PartSupplier supply) {
    Object outer = current;
    @Nullable Object[] outerParts = this.parts;
    int outerNext = next;
    PartSupplier outerSupply = this.supply;
    @Nullable Object[] outerSketch = sketch;
    sketch =
        supply.isPrefilled() && HookedAssembly.startOfValues(parts, start) > 0
            ? layer.clear(object)
            : NO_SKETCH;
    this.current = object;
    this.parts = parts;
    this.next = start;
    this.supply = supply;
    beforeLateHook = supply.isLate() && fieldsLeadBack() ? new Snapshot(object, true) : null;
    try {
      hook.invokeExact(object, (ObjectInputStream) this);
    } catch (Throwable t) {
      throw UserCode.failure(site, object.getClass(), "its own read method", t);
    } finally {
      this.current = outer;
      this.parts = outerParts;
      this.next = outerNext;
      this.supply = outerSupply;
      sketch = outerSketch;
      beforeLateHook = null;
      block = NO_BYTES;
      inBlock = 0;
      text = null;
    }
  }

  private boolean fieldsLeadBack() {
    return parts[next] == Script.Mark.FIELDS
        && Arrays.stream(parts, next + 1, next + 1 + layer.size()).anyMatch(Draft::isInOpenCycle);
  }

  private boolean isBetweenBlocks() {
    return inBlock == block.length && text == null;
  }

  /** Moves to the next block if this one is used up, and returns how many bytes stand ready. */
  private int ready() {
    while (isBetweenBlocks() && hasBlockNext()) {
      block = takeBlock().bytes();
      inBlock = 0;
    }
    return block.length - inBlock;
  }

  private boolean hasBlockNext() {
    while (parts[next] == Script.Mark.FIELDS && layer.size() == 0) {
      next++;
    }
    return parts[next] instanceof Script.Block;
  }

  private Script.Block takeBlock() {
    Script.Block taken = (Script.Block) Objects.requireNonNull(parts[next++]);
    text = taken.text();
    return taken;
  }

  /** Whether that many bytes stand ready. */
  private boolean has(int count) throws IOException {
    return ready() >= count || available() >= count;
  }

  /** Joins the blocks that follow to this one, up to a size, for a hook that reads across them. */
  @Override
  public int available() throws IOException {
    if (ready() < JOINED_SIZE && (text != null || hasBlockNext())) {
      ByteArrayOutputStream joined = new ByteArrayOutputStream();
      joined.write(block, inBlock, block.length - inBlock);
      while (text != null || (joined.size() < JOINED_SIZE && hasBlockNext())) {
        if (text != null) {
          new DataOutputStream(joined).writeUTF(text);
          text = null;
        } else {
          joined.write(takeBlock().bytes());
        }
      }
      block = joined.toByteArray();
      inBlock = 0;
    }
    return block.length - inBlock;
  }

  @Override
  protected @Nullable Object readObjectOverride() throws IOException {
    if (ready() > 0 || text != null || parts[next] == Script.Mark.END) {
      throw ReflectionFactories.noObject(available());
    }
    if (parts[next] == Script.Mark.FIELDS) {
      throw new StreamCorruptedException("the fields come next, and defaultReadObject reads them");
    }
    return supply.get(parts[next++]);
  }

  @Override
  public @Nullable Object readUnshared() throws IOException {
    return readObjectOverride();
  }

  /** Passes over the layer's field values, and returns where they start. */
  private int takeFields() throws IOException {
    if (beforeLateHook != null && beforeLateHook.hasChanged()) {
      throw new IOException("it sets fields for its parts to use, which were built without them");
    }
    beforeLateHook = null;
    if (isBetweenBlocks() && parts[next] == Script.Mark.FIELDS) {
      next += 1 + layer.size();
    } else if (layer.size() > 0) {
      throw new StreamCorruptedException("the fields were not written at this point");
    }
    return next - layer.size();
  }

  @Override
  public void defaultReadObject() throws IOException {
    if (isBetweenBlocks() && layer.readLoose(current, parts, next, supply, site)) {
      next += layer.size();
    } else {
      int start = takeFields();
      var unused = layer.lend(current, sketch);
      layer.read(current, parts, start, supply, site);
    }
  }

  @Override
  public GetField readFields() throws IOException {
    int start = takeFields();
    List<StoredField> lent = layer.lend(current, sketch);
    @Nullable Object[] values = layer.values(null, parts, start, supply, site);
    lent.forEach(field -> field.set(current, field.zero()));
    return new NamedFields.Get(layer, values, site);
  }

  @Override
  public void registerValidation(ObjectInputValidation validation, int priority)
      throws InvalidObjectException {
    validateAfterRecord(site, current.getClass(), validation, priority);
  }

  static void validateAfterRecord(
      BuildSite site, Class<?> type, @Nullable ObjectInputValidation validation, int priority)
      throws InvalidObjectException {
    if (validation == null) {
      throw new InvalidObjectException("null callback");
    }
    Runnable check =
        () -> {
          try {
            validation.validateObject();
          } catch (InvalidObjectException e) {
            throw UserCode.failure(site, type, "validateObject", e);
          }
        };
    site.afterRecord(check, priority);
  }

  @Override
  public int read() throws IOException {
    return has(1) ? block[inBlock++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    int count = has(length) ? length : ready();
    System.arraycopy(block, inBlock, bytes, offset, count);
    inBlock += count;
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public void readFully(byte[] bytes) throws IOException {
    data.readFully(bytes);
  }

  @Override
  public void readFully(byte[] bytes, int offset, int length) throws IOException {
    data.readFully(bytes, offset, length);
  }

  @Override
  public int skipBytes(int count) throws IOException {
    return data.skipBytes(count);
  }

  @Override
  public boolean readBoolean() throws IOException {
    return readByte() != 0;
  }

  @Override
  public byte readByte() throws IOException {
    int at = take(Byte.BYTES);
    return block[at];
  }

  @Override
  public char readChar() throws IOException {
    int at = take(Character.BYTES);
    return Character.reverseBytes(LittleEndian.getChar(block, at));
  }

  @Override
  public short readShort() throws IOException {
    return (short) readChar();
  }

  @Override
  public int readInt() throws IOException {
    int at = take(Integer.BYTES);
    return Integer.reverseBytes(LittleEndian.getInt(block, at));
  }

  @Override
  public long readLong() throws IOException {
    int at = take(Long.BYTES);
    return Long.reverseBytes(LittleEndian.getLong(block, at));
  }

  /** Passes over bytes, and returns where they start in the block that it has moved to. */
  private int take(int count) throws IOException {
    if (block.length - inBlock < count && !has(count)) {
      inBlock = block.length;
      throw new EOFException();
    }
    inBlock += count;
    return inBlock - count;
  }

  @Override
  public float readFloat() throws IOException {
    return Float.intBitsToFloat(readInt());
  }

  @Override
  public double readDouble() throws IOException {
    return Double.longBitsToDouble(readLong());
  }

  @Override
  public int readUnsignedByte() throws IOException {
    return readByte() & 0xFF;
  }

  @Override
  public int readUnsignedShort() throws IOException {
    return readChar();
  }

  @Override
  @SuppressWarnings("NullAway") // See HookOutput.following.
  public String readUTF() throws IOException {
    if (layer.convention == Convention.KRYO
        && ready() == 0
        && text == null
        && (parts[next] == null || parts[next] instanceof String)) {
      return (String) parts[next++];
    }
    if (ready() > 0 || text == null) {
      return data.readUTF();
    }
    String whole = text;
    text = null;
    return whole;
  }

  @Override
  @Deprecated
  @SuppressWarnings("InlineMeSuggester")
  public @Nullable String readLine() throws IOException {
    // A new stream each time, since readLine may replace its source.
    return new DataInputStream(this).readLine();
  }

  @Override
  public void close() {}
}
