package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.BuildSite;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.io.StreamCorruptedException;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stream that a class's own read hook sees. It replays the parts of one layer. */
@SuppressWarnings("BanSerializableRead")
final class HookInput extends ObjectInputStream {
  private static final byte[] NO_BYTES = {};
  private static final Object[] NO_PARTS = {Script.Mark.END};

  private final Binding.Layer layer;
  private final BuildSite site;
  private final DataInputStream data = new DataInputStream(this);

  private Object current = NO_PARTS;
  private @Nullable Object[] parts = NO_PARTS;
  private int next;
  private byte[] block = NO_BYTES;
  private int inBlock;

  private HookInput(Binding.Layer layer, BuildSite site) throws IOException {
    this.layer = layer;
    this.site = site;
  }

  static HookInput of(Binding.Layer layer, BuildSite site) {
    try {
      return new HookInput(layer, site);
    } catch (IOException e) {
      throw UserCode.unchecked(e);
    }
  }

  void admit(Class<?> type) {
    site.admit(type);
  }

  /**
   * Runs the hook on the layer that starts at {@code start}. Its parts are all read, so calls never
   * nest.
   */
  void replay(MethodHandle hook, Object object, @Nullable Object[] parts, int start) {
    this.current = object;
    this.parts = parts;
    this.next = start;
    try {
      hook.invokeExact(object, (ObjectInputStream) this);
    } catch (Throwable t) {
      throw UserCode.failure(site, object.getClass(), "its own read method", t);
    } finally {
      this.current = NO_PARTS;
      this.parts = NO_PARTS;
      this.next = 0;
      block = NO_BYTES;
      inBlock = 0;
    }
  }

  /** Moves to the next bytes if there are any, and returns how many stand ready. */
  @Override
  public int available() {
    while (inBlock == block.length) {
      if (parts[next] == Script.Mark.FIELDS && layer.size() == 0) {
        next++;
      } else if (parts[next] instanceof Script.Block bytes) {
        next++;
        block = bytes.bytes();
        inBlock = 0;
      } else {
        break;
      }
    }
    return block.length - inBlock;
  }

  @Override
  protected @Nullable Object readObjectOverride() throws IOException {
    if (available() > 0 || parts[next] == Script.Mark.END) {
      throw Reflection.noObject(available());
    }
    if (parts[next] == Script.Mark.FIELDS) {
      throw new StreamCorruptedException("the fields come next, and defaultReadObject reads them");
    }
    return parts[next++];
  }

  @Override
  public @Nullable Object readUnshared() throws IOException {
    return readObjectOverride();
  }

  /** Passes over the layer's field values, and returns where they start. */
  private int takeFields() throws IOException {
    if (inBlock == block.length && parts[next] == Script.Mark.FIELDS) {
      next += 1 + layer.size();
    } else if (layer.size() > 0) {
      throw new StreamCorruptedException("the fields were not written at this point");
    }
    return next - layer.size();
  }

  @Override
  public void defaultReadObject() throws IOException {
    if (inBlock == block.length && layer.assignLoose(current, parts, next, site)) {
      next += layer.size();
    } else {
      layer.assign(current, parts, takeFields(), site);
    }
  }

  @Override
  public GetField readFields() throws IOException {
    int start = takeFields();
    return new NamedFields.Get(layer, Arrays.copyOfRange(parts, start, start + layer.size()), site);
  }

  @Override
  public void registerValidation(ObjectInputValidation validation, int priority) {
    Class<?> type = current.getClass();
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
  public int read() {
    return available() == 0 ? -1 : block[inBlock++] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    int count = Math.min(length, available());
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
    return data.readBoolean();
  }

  @Override
  public byte readByte() throws IOException {
    return data.readByte();
  }

  @Override
  public char readChar() throws IOException {
    return data.readChar();
  }

  @Override
  public short readShort() throws IOException {
    return data.readShort();
  }

  @Override
  public int readInt() throws IOException {
    return data.readInt();
  }

  @Override
  public long readLong() throws IOException {
    return data.readLong();
  }

  @Override
  public float readFloat() throws IOException {
    return data.readFloat();
  }

  @Override
  public double readDouble() throws IOException {
    return data.readDouble();
  }

  @Override
  public int readUnsignedByte() throws IOException {
    return data.readUnsignedByte();
  }

  @Override
  public int readUnsignedShort() throws IOException {
    return data.readUnsignedShort();
  }

  @Override
  public String readUTF() throws IOException {
    return data.readUTF();
  }

  @Override
  @Deprecated
  @SuppressWarnings("InlineMeSuggester")
  public @Nullable String readLine() throws IOException {
    return new DataInputStream(this).readLine(); // It may swap its source for a buffering one.
  }

  @Override
  public void close() {}
}
