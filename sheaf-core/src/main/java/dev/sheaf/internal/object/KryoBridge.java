package dev.sheaf.internal.object;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.sheaf.internal.frame.Pool;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The Kryo that a {@link KryoSerializable} class sees. Objects that the class hands to it go
 * through Sheaf, and so keep their fidelity and identity. This class loads only where Kryo is
 * present.
 */
@SuppressWarnings({"unchecked", "rawtypes", "NullAway", "TypeParameterUnusedInFormals"})
final class KryoBridge extends Kryo {
  private static final int BUFFER_SIZE = 1024;
  private static final Pool<Lease> POOL = new Pool<>(Lease::new);

  private final Output output = new Output(BUFFER_SIZE);
  private final Input input = new Input(BUFFER_SIZE);
  private @Nullable HookOutput out;
  private @Nullable HookInput in;

  private static final class Lease extends Pool.Item implements AutoCloseable {
    final KryoBridge kryo = new KryoBridge();

    @Override
    public void close() {
      kryo.out = null;
      kryo.in = null;
      kryo.reset();
      release();
    }
  }

  private KryoBridge() {
    setReferences(false);
  }

  static void write(Object value, ObjectOutputStream stream) {
    try (Lease lease = POOL.borrow()) {
      KryoBridge kryo = lease.kryo;
      kryo.out = (HookOutput) stream;
      kryo.output.setOutputStream(stream);
      ((KryoSerializable) value).write(kryo, kryo.output);
      kryo.output.flush();
    }
  }

  static void read(Object value, ObjectInputStream stream) {
    try (Lease lease = POOL.borrow()) {
      KryoBridge kryo = lease.kryo;
      kryo.in = (HookInput) stream;
      kryo.input.setInputStream(stream);
      ClassLoader loader = value.getClass().getClassLoader();
      kryo.setClassLoader(loader);
      ((KryoSerializable) value).read(kryo, kryo.input);
    }
  }

  /**
   * Passes an object to Sheaf. Returns false for an output that the class made itself, which needs
   * Kryo's own bytes.
   */
  private boolean passOn(Output target, @Nullable Object object) {
    if (target != output) {
      return false;
    }
    output.flush();
    out.writeObjectOverride(object);
    return true;
  }

  private <T> T next() {
    try {
      return (T) in.readObjectOverride();
    } catch (IOException e) {
      throw UserCode.unchecked(e);
    }
  }

  @Override
  public void writeObject(Output target, Object object) {
    if (!passOn(target, object)) {
      super.writeObject(target, object);
    }
  }

  @Override
  public void writeObjectOrNull(Output target, @Nullable Object object, Class type) {
    if (!passOn(target, object)) {
      super.writeObjectOrNull(target, object, type);
    }
  }

  @Override
  public void writeClassAndObject(Output target, @Nullable Object object) {
    if (!passOn(target, object)) {
      super.writeClassAndObject(target, object);
    }
  }

  @Override
  public <T> T readObject(Input source, Class<T> type) {
    return source == input ? next() : super.readObject(source, type);
  }

  @Override
  public <T> T readObjectOrNull(Input source, Class<T> type) {
    return source == input ? next() : super.readObjectOrNull(source, type);
  }

  @Override
  public Object readClassAndObject(Input source) {
    return source == input ? next() : super.readClassAndObject(source);
  }

  /** Every class that Kryo itself reads passes here, and so meets the reader's trust rules. */
  @Override
  public Registration getRegistration(Class type) {
    if (in != null) {
      in.admit(type);
    }
    return super.getRegistration(type);
  }
}
