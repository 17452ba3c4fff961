package dev.sheaf.internal.object;

import static java.io.ObjectStreamConstants.SC_SERIALIZABLE;
import static java.io.ObjectStreamConstants.SC_WRITE_METHOD;
import static java.io.ObjectStreamConstants.STREAM_MAGIC;
import static java.io.ObjectStreamConstants.STREAM_VERSION;
import static java.io.ObjectStreamConstants.TC_ARRAY;
import static java.io.ObjectStreamConstants.TC_BLOCKDATALONG;
import static java.io.ObjectStreamConstants.TC_CLASSDESC;
import static java.io.ObjectStreamConstants.TC_ENDBLOCKDATA;
import static java.io.ObjectStreamConstants.TC_NULL;
import static java.io.ObjectStreamConstants.TC_OBJECT;
import static java.io.ObjectStreamConstants.TC_REFERENCE;
import static java.io.ObjectStreamConstants.TC_STRING;
import static java.io.ObjectStreamConstants.baseWireHandle;

import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object that was stored by its fields and hooks where the JDK's packages were open, in a
 * JVM where they are closed or the class has changed. It turns the stored layers into the stream
 * that {@link JavaCodec} would have written, and leaves that to Java serialization.
 */
final class SerialFormCodec extends Codec {
  private final List<Plan.Layer> layers;

  /** The class and its Serializable ancestors, by name. Any other layer is dropped, as in Java. */
  private final Map<String, Class<?>> owners = new HashMap<>();

  SerialFormCodec(Class<?> type, Plan stored) {
    super(type, Nature.OBJECT, stored);
    layers = stored.layers();
    for (Class<?> at = type; Serializable.class.isAssignableFrom(at); at = at.getSuperclass()) {
      owners.put(at.getName(), at);
    }
  }

  @Override
  public Codec evolvedFrom(Plan stored) {
    List<String> names = stored.layers().stream().map(Plan.Layer::owner).toList();
    for (Class<?> owner : owners.values()) {
      if ((owner == type() || ObjectCodecs.hasClosedState(owner))
          && !names.contains(owner.getName())) {
        throw new SheafException(
            "Cannot read " + stored.name() + ": it was stored without the state of " + owner, null);
      }
    }
    return new SerialFormCodec(type(), stored);
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    throw new UnsupportedOperationException("JavaCodec writes a class that is closed");
  }

  @Override
  public ValueReader reader(ReadSite site) {
    List<ScriptReader> scripts =
        layers.stream().map(layer -> new ScriptReader(layer, field -> true, site)).toList();
    Supplier<@Nullable Object[]> steps = ScriptReader.parts(scripts);
    Assembly turn = JavaCodec.joiner(javaStream(null), site);
    return ValueReader.of(
        () -> {
          site.beforeParts(turn);
          @Nullable Object[] parts = steps.get();
          return site.assembleInTurn(JavaCodec.joiner(javaStream(parts), site), parts);
        },
        ScriptReader.skipper(scripts));
  }

  /** The stream for the parts of one object; without parts, only its description of the class. */
  private byte[] javaStream(@Nullable Object @Nullable [] parts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeShort(STREAM_MAGIC);
      out.writeShort(STREAM_VERSION);
      out.writeByte(TC_OBJECT);
      int handle = baseWireHandle;
      for (int i = layers.size() - 1; i >= 0; i--) {
        Class<?> owner = owners.get(layers.get(i).owner());
        if (owner != null) {
          handle += describe(owner, layers.get(i).scripted(), layers.get(i).fields(), out);
        }
      }
      out.writeByte(TC_NULL);
      for (int i = 0, next = 0; parts != null && i < layers.size(); i++) {
        Plan.Layer layer = layers.get(i);
        boolean kept = owners.containsKey(layer.owner());
        DataOutputStream target = kept ? out : new DataOutputStream(new ByteArrayOutputStream());
        next = putLayer(layer, parts, next, handle, target);
      }
    } catch (IOException e) {
      throw new MalformedException("a name or a hook's text is too long (" + e + ")");
    }
    return bytes.toByteArray();
  }

  /** Returns how many handles the description takes. */
  private static int describe(
      Class<?> owner, boolean scripted, List<Plan.Field> fields, DataOutputStream out)
      throws IOException {
    out.writeByte(TC_CLASSDESC);
    out.writeUTF(owner.getName());
    out.writeLong(ObjectStreamClass.lookup(owner).getSerialVersionUID());
    out.writeByte(SC_SERIALIZABLE | (scripted ? SC_WRITE_METHOD : 0));
    out.writeShort(fields.size());
    int handles = 1;
    for (int i : primitivesFirst(fields)) {
      String type = fields.get(i).kind().javaType().descriptorString();
      out.writeByte(type.charAt(0));
      out.writeUTF(fields.get(i).name());
      if (type.length() > 1) {
        out.writeByte(TC_STRING);
        out.writeUTF(type);
        handles++;
      }
    }
    out.writeByte(TC_ENDBLOCKDATA);
    return handles;
  }

  private static List<Integer> primitivesFirst(List<Plan.Field> fields) {
    return IntStream.range(0, fields.size())
        .boxed()
        .sorted(Comparator.comparing(i -> !fields.get(i).kind().javaType().isPrimitive()))
        .toList();
  }

  /** Returns where the next layer's parts start. */
  private static int putLayer(
      Plan.Layer layer, @Nullable Object[] parts, int next, int owner, DataOutputStream out)
      throws IOException {
    for (; parts[next] != Script.Mark.END; next++) {
      if (parts[next] == Script.Mark.FIELDS) {
        for (int i : primitivesFirst(layer.fields())) {
          putValue(layer.fields().get(i).kind(), parts, next + 1 + i, owner, out);
        }
        next += layer.fields().size();
      } else if (parts[next] instanceof Script.Block block) {
        putBlock(block, out);
      } else {
        putValue(Kind.REFERENCE, parts, next, owner, out);
      }
    }
    if (layer.scripted()) {
      out.writeByte(TC_ENDBLOCKDATA);
    }
    return next + 1;
  }

  private static void putBlock(Script.Block block, DataOutputStream out) throws IOException {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    data.write(block.bytes());
    if (block.text() != null) {
      new DataOutputStream(data).writeUTF(block.text());
    }
    out.writeByte(TC_BLOCKDATALONG);
    out.writeInt(data.size());
    data.writeTo(out);
  }

  private static void putValue(
      Kind kind, @Nullable Object[] parts, int index, int owner, DataOutputStream out)
      throws IOException {
    Object value = parts[index];
    if (value == null) {
      out.writeByte(TC_NULL);
      return;
    }
    switch (kind) {
      case BOOLEAN -> out.writeBoolean((Boolean) value);
      case BYTE -> out.writeByte((Byte) value);
      case CHAR -> out.writeChar((Character) value);
      case SHORT -> out.writeShort((Short) value);
      case INT -> out.writeInt((Integer) value);
      case LONG -> out.writeLong((Long) value);
      case FLOAT -> out.writeInt(Float.floatToRawIntBits((Float) value));
      case DOUBLE -> out.writeLong(Double.doubleToRawLongBits((Double) value));
      case STRING, REFERENCE -> putPlaceholder(owner, index, out);
    }
  }

  private static void putPlaceholder(int owner, int index, DataOutputStream out)
      throws IOException {
    out.writeByte(TC_ARRAY);
    var unused = describe(Object[].class, false, List.of(), out);
    out.writeByte(TC_NULL);
    out.writeInt(2);
    out.writeByte(TC_REFERENCE);
    out.writeInt(owner);
    out.writeByte(TC_STRING);
    out.writeUTF(String.valueOf(index));
  }
}
