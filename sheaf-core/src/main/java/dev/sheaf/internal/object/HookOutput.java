package dev.sheaf.internal.object;

import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.ErrorContext;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.NotActiveException;
import java.io.ObjectOutputStream;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stream that a class's own write hook sees. It turns the hook's calls into steps. */
@SuppressWarnings("UnsynchronizedOverridesSynchronized")
class HookOutput extends ObjectOutputStream {
  private static final int BLOCK_SIZE = 4096;

  /** {@code writeUTF} may refuse a longer text. */
  static final int MAX_SURE_TEXT = 0xFFFF / 3;

  private final ClassInfo.Layer layer;
  private final Script.Steps steps;

  /** The same, if the steps go to columns, which take numbers and texts as such. */
  private final @Nullable ScriptWriter columns;

  private final ErrorContext site;
  private final ByteSink block = new ByteSink();
  private final DataOutputStream data =
      new DataOutputStream(this) {
        @Override // Without the lock, which would cost a short string as much as encoding it.
        public void write(byte[] bytes, int offset, int length) {
          HookOutput.this.write(bytes, offset, length);
        }
      };

  private boolean takesAnyText;
  private @Nullable Object current;
  private NamedFields.@Nullable Put put;

  /** A step that failed halfway. The record is lost even if the hook catches the exception. */
  private @Nullable RuntimeException failure;

  HookOutput(ClassInfo.Layer layer, Script.Steps steps, ErrorContext site) throws IOException {
    this.layer = layer;
    this.steps = steps;
    columns = steps instanceof ScriptWriter writer ? writer : null;
    this.site = site;
  }

  static HookOutput of(ClassInfo.Layer layer, Script.Steps steps, ErrorContext site) {
    try {
      return new HookOutput(layer, steps, site);
    } catch (IOException e) {
      throw UserCode.unchecked(e);
    }
  }

  /** Kryo takes null and long strings, so in its place {@code writeUTF} does too. */
  HookOutput following(Convention convention) {
    takesAnyText = convention == Convention.KRYO;
    return this;
  }

  /** Writes this layer of an object, by its hook if it has one. Calls nest. */
  void writeLayer(Object object) {
    Object outer = current;
    NamedFields.Put outerPut = put;
    current = object;
    put = null;
    try {
      steps.begin();
      runHook(object);
      endBlock();
      steps.end();
    } finally {
      current = outer;
      put = outerPut;
      block.setSize(0);
      failure = null;
    }
  }

  private void runHook(Object object) {
    MethodHandle hook = layer.writeObject();
    try {
      if (object instanceof Captures.State state) {
        FieldCaptures.repeat(state, layer, this);
      } else if (hook == null) {
        defaultWriteObject();
      } else {
        hook.invokeExact(object, (ObjectOutputStream) this);
      }
    } catch (Throwable t) {
      if (failure == null) {
        throw UserCode.failure(site, object.getClass(), "its own write method", t);
      }
    }
  }

  private void endBlock() {
    if (failure != null) {
      throw failure;
    }
    if (block.size() > 0) {
      writeBlock(block.array(), 0, block.size());
      block.setSize(0);
    }
  }

  private RuntimeException failed(RuntimeException e) {
    failure = e;
    return e;
  }

  private void writeBlock(byte[] bytes, int offset, int length) {
    try {
      steps.bytes(bytes, offset, length);
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  void writeObject(@Nullable Object object, boolean unshared) {
    endBlock();
    try {
      steps.object(object, unshared);
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  void writeFields(@Nullable Object[] values) {
    endBlock();
    try {
      steps.fields(values);
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  /** What takes the next number or text, or null if that must go as bytes. */
  private @Nullable ScriptWriter columnsForValue() {
    if (columns == null || !columns.takesValue()) {
      return null;
    }
    endBlock();
    return columns.takesValue() ? columns : null;
  }

  void writeNumber(long value, int width) {
    ScriptWriter target = columnsForValue();
    if (target != null) {
      target.number(value, width);
    } else {
      block.putLong(Script.inOrderOfDataOutput(value, width));
      block.setSize(block.size() - Long.BYTES + width);
      endBlockIfFull();
    }
  }

  @Override
  protected void writeObjectOverride(@Nullable Object object) {
    writeObject(object, false);
  }

  @Override
  public void writeUnshared(@Nullable Object object) {
    writeObject(object, true);
  }

  @Override
  public void defaultWriteObject() throws IOException {
    if (current == null) {
      throw new NotActiveException("not in a call to writeObject");
    }
    List<StoredField> members = layer.members();
    @Nullable Object[] values = new Object[members.size()];
    for (int i = 0; i < values.length; i++) {
      if (!members.get(i).isReal()) {
        throw new IOException(
            "serialPersistentFields names no field " + members.get(i).plan.name());
      }
      values[i] = members.get(i).get(current);
    }
    writeFields(values);
  }

  @Override
  public PutField putFields() {
    if (put == null) {
      put = new NamedFields.Put(layer.members());
    }
    return put;
  }

  @Override
  public void writeFields() throws IOException {
    if (put == null) {
      throw new NotActiveException("no current PutField object");
    }
    writeFields(put.values);
  }

  @Override
  public void write(int value) {
    block.putByte(value);
    endBlockIfFull();
  }

  private void endBlockIfFull() {
    if (block.size() >= BLOCK_SIZE) {
      endBlock();
    }
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (length < BLOCK_SIZE - block.size()) {
      block.putBytes(bytes, offset, length);
    } else {
      endBlock();
      writeBlock(bytes, offset, length);
    }
  }

  @Override
  public void writeBoolean(boolean value) {
    writeNumber(value ? 1 : 0, Byte.BYTES);
  }

  @Override
  public void writeByte(int value) {
    write(value);
  }

  @Override
  public void writeChar(int value) {
    writeNumber((char) value, Character.BYTES);
  }

  @Override
  public void writeShort(int value) {
    writeNumber((short) value, Short.BYTES);
  }

  @Override
  public void writeInt(int value) {
    writeNumber(value, Integer.BYTES);
  }

  @Override
  public void writeLong(long value) {
    writeNumber(value, Long.BYTES);
  }

  @Override
  public void writeFloat(float value) {
    writeInt(Float.floatToRawIntBits(value));
  }

  @Override
  public void writeDouble(double value) {
    ScriptWriter target = columnsForValue();
    if (target != null) {
      target.number(value);
    } else {
      writeLong(Double.doubleToRawLongBits(value));
    }
  }

  @Override
  public void writeBytes(String text) throws IOException {
    data.writeBytes(text);
  }

  @Override
  public void writeChars(String text) throws IOException {
    data.writeChars(text);
  }

  @Override
  public void writeUTF(String text) throws IOException {
    if (takesAnyText && (text == null || isTooLongForUtf(text))) {
      writeObject(text, false);
      return;
    }
    ScriptWriter target = text.length() <= MAX_SURE_TEXT ? columnsForValue() : null;
    if (target == null) {
      data.writeUTF(text);
      return;
    }
    try {
      target.text(text);
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  private static boolean isTooLongForUtf(String text) {
    return text.length() > MAX_SURE_TEXT
        && text.chars().mapToLong(c -> c >= 0x800 ? 3 : c >= 0x80 || c == 0 ? 2 : 1).sum() > 0xFFFF;
  }

  @Override
  public void reset() throws IOException {
    throw new IOException("stream active");
  }

  @Override
  public void useProtocolVersion(int version) {}

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
