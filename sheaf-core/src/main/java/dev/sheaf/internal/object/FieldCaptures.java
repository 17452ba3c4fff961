package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.ErrorContext;
import dev.sheaf.internal.reflect.ClassCache;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Captures an object with fields: as a clone, or as the calls that its write hooks make. */
final class FieldCaptures {
  private static final ClassCache<MethodHandle> BLANKS =
      new ClassCache<>(
          type -> Objects.requireNonNull(ReflectionFactories.creator(type, Object.class)));

  private FieldCaptures() {}

  private interface Call {
    void repeat(HookOutput out) throws IOException;
  }

  /** The calls of each layer's hook. */
  private record Calls(IdentityHashMap<ClassInfo.Layer, List<Call>> byLayer) {}

  static Supplier<Object> capture(
      ClassInfo layout, Object value, Captures captures, ErrorContext site) {
    if (!layout.hasWriteHooks()) {
      @Nullable Object[] fields = layout.members.stream().map(each -> each.get(value)).toArray();
      captures.follow(fields);
      Object clone =
          layout.type.isRecord() || layout.type.isHidden() ? value : cloneOf(layout, fields);
      return () -> clone;
    }
    if (!captures.hasRoom()) {
      return Snapshot.unlessChanged(value, captures, site);
    }
    Calls calls = new Calls(new IdentityHashMap<>());
    for (ClassInfo.Layer layer : layout.layers) {
      try (Recorder recorder = new Recorder(layer, captures, site)) {
        recorder.writeLayer(value);
        calls.byLayer.put(layer, recorder.calls);
      } catch (IOException e) {
        throw UserCode.unchecked(e);
      }
    }
    return () -> new Captures.State(value, calls);
  }

  private static Object cloneOf(ClassInfo layout, @Nullable Object[] fields) {
    try {
      Object clone = (Object) BLANKS.get(layout.type).invokeExact();
      for (int i = 0; i < fields.length; i++) {
        layout.members.get(i).set(clone, fields[i]);
      }
      return clone;
    } catch (Throwable t) {
      throw UserCode.unchecked(t);
    }
  }

  /** Makes the calls that a layer's hook made when its object was captured. */
  static void repeat(Captures.State state, ClassInfo.Layer layer, HookOutput out)
      throws IOException {
    for (Call call : Objects.requireNonNull(((Calls) state.content()).byLayer.get(layer))) {
      call.repeat(out);
    }
  }

  /** Notes a hook's calls, and captures each object as it is handed over. */
  private static final class Recorder extends HookOutput {
    final List<Call> calls = new ArrayList<>();
    private final List<StoredField> members;
    private final Captures captures;
    private final ErrorContext site;

    Recorder(ClassInfo.Layer layer, Captures captures, ErrorContext site) throws IOException {
      super(layer, new Script.Steps() {}, site);
      members = layer.members();
      this.captures = captures;
      this.site = site;
    }

    private @Nullable Object take(@Nullable Object object, boolean unshared) {
      if (unshared) {
        return captures.takeUnshared(object, site);
      }
      captures.take(object, site);
      return object;
    }

    @Override
    void writeObject(@Nullable Object object, boolean unshared) {
      Object taken = take(object, unshared);
      calls.add(out -> out.writeObject(taken, unshared));
    }

    @Override
    void writeFields(@Nullable Object[] values) {
      @Nullable Object[] taken = values.clone();
      for (int i = 0; i < taken.length; i++) {
        taken[i] = take(taken[i], members.get(i).unshared);
      }
      calls.add(out -> out.writeFields(taken));
    }

    @Override
    void writeNumber(long value, int width) {
      calls.add(out -> out.writeNumber(value, width));
    }

    @Override
    public void writeDouble(double value) {
      calls.add(out -> out.writeDouble(value));
    }

    @Override
    public void writeUTF(String text) throws IOException {
      if (text.length() > MAX_SURE_TEXT) {
        super.writeUTF(text); // It may refuse, which the hook must see.
      } else {
        calls.add(out -> out.writeUTF(text));
      }
    }

    @Override
    public void write(int value) {
      calls.add(out -> out.write(value));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      byte[] copy = new byte[length];
      System.arraycopy(bytes, offset, copy, 0, length);
      calls.add(out -> out.write(copy));
    }
  }
}
