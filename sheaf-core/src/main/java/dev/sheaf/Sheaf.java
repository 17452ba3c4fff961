package dev.sheaf;

import dev.sheaf.internal.Configuration;
import dev.sheaf.internal.Configured;
import dev.sheaf.internal.Engine;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.internal.codec.Codecs;
import dev.sheaf.internal.codec.CustomCodecs;
import dev.sheaf.internal.explain.Explainer;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.internal.trust.ExpectedType;
import dev.sheaf.internal.trust.Loaders;
import dev.sheaf.internal.trust.Trust;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns objects into bytes and back. Classes need no registration and need not be Serializable. An
 * instance is immutable and thread-safe, and is faster once warm, so keep one.
 *
 * <pre>{@code
 * Sheaf sheaf = Sheaf.create();
 * byte[] bytes = sheaf.serialize(order);
 * Order back = sheaf.deserialize(bytes, Order.class);
 * }</pre>
 */
public final class Sheaf extends Configured {
  private final Engine engine;

  private Sheaf(Configuration configuration) {
    super(configuration);
    engine = configuration.engine();
  }

  /** Returns an instance with the default settings. */
  public static Sheaf create() {
    return builder().build();
  }

  /**
   * Finds what Java serialization, which Spark uses for every closure, would reject in an object,
   * and what makes the object large. It runs the classes' own write hooks.
   */
  public static Explanation explain(Object closure) {
    return Explainer.explain(Objects.requireNonNull(closure));
  }

  /** Returns a builder that starts from the default settings. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Writes one value, which may be null, with all that it refers to.
   *
   * @throws SheafException if some part of it cannot be written, naming the path to that part
   */
  public byte[] serialize(@Nullable Object value) {
    return engine.serialize(value);
  }

  /**
   * Reads one value, which is null if null was written.
   *
   * @param type the expected class, which also decides which other classes are trusted
   * @throws SheafException if the value cannot be read faithfully, or is of another type
   */
  public <T> T deserialize(byte[] bytes, Class<T> type) {
    return ExpectedType.cast(engine.deserialize(bytes, 0, bytes.length, loaders(type)), type);
  }

  /** Reads one value of a generic type, whose arguments are trusted as an expected class is. */
  public <T> T deserialize(byte[] bytes, GenericType<T> type) {
    Object value = engine.deserialize(bytes, 0, bytes.length, loaders(type.type()));
    return ExpectedType.cast(value, ExpectedType.classOf(type));
  }

  /** Starts a stream of records. Closing the writer closes {@code out}. */
  public <T extends @Nullable Object> RecordWriter<T> writer(OutputStream out) {
    return new RecordWriter<>(engine.writer(Objects.requireNonNull(out)));
  }

  /**
   * Reads a stream of records, or several streams joined end to end. The reader buffers {@code in},
   * and closing it closes {@code in}.
   *
   * @param type the expected class, which also decides which other classes are trusted
   */
  public <T> RecordReader<T> reader(InputStream in, Class<T> type) {
    return new RecordReader<>(open(in, type), type);
  }

  /** Reads records of a generic type, whose arguments are trusted as an expected class is. */
  public <T> RecordReader<T> reader(InputStream in, GenericType<T> type) {
    return new RecordReader<>(open(in, type.type()), ExpectedType.classOf(type));
  }

  /**
   * Reads only the records that pass a filter. An {@code Expression} of {@code sheaf-sql} is tested
   * on the stream's columns, so that most other records are never built.
   */
  public <T> RecordReader<T> reader(InputStream in, Class<T> type, Predicate<? super T> filter) {
    ScanFilter scanFilter = ScanFilter.of(Objects.requireNonNull(filter));
    return new RecordReader<>(open(in, type).where(type, scanFilter), type);
  }

  /** Reads only those records of a generic type that pass a filter. */
  public <T> RecordReader<T> reader(
      InputStream in, GenericType<T> type, Predicate<? super T> filter) {
    ScanFilter scanFilter = ScanFilter.of(Objects.requireNonNull(filter));
    Class<T> raw = ExpectedType.classOf(type);
    return new RecordReader<>(open(in, type.type()).where(raw, scanFilter), raw);
  }

  private OpenReader open(InputStream in, Type expected) {
    return engine.reader(Objects.requireNonNull(in), loaders(expected));
  }

  /**
   * Returns what writing the value and reading it would give, without the bytes in between.
   * Immutable values, such as strings, are not duplicated.
   *
   * @throws SheafException if some part of it cannot be copied, naming the path to that part
   */
  @SuppressWarnings({"unchecked", "NullAway"}) // Null only for null.
  public <T extends @Nullable Object> T copy(T value) {
    return (T) engine.copy(value, false);
  }

  /** Returns a new object whose fields or elements are the very objects that the value holds. */
  @SuppressWarnings({"unchecked", "NullAway"}) // Null only for null.
  public <T extends @Nullable Object> T shallowCopy(T value) {
    return (T) engine.copy(value, true);
  }

  private Loaders loaders(Type expected) {
    return Configuration.of(this).finder(expected, null);
  }

  /** Sets up a {@link Sheaf}. */
  public static final class Builder {
    private final List<String> allowed = new ArrayList<>();
    private final List<CustomCodec<?, ?>> codecs = new ArrayList<>();
    private boolean brief;
    private boolean strict;
    private @Nullable ClassLoader loader;

    private Builder() {}

    /**
     * Describes each class by its name and a fingerprint, not by its fields. That saves bytes in
     * short streams, but a class that has changed since it was written is then refused.
     */
    public Builder briefDescriptions(boolean brief) {
      this.brief = brief;
      return this;
    }

    /**
     * Trusts more classes when reading. A pattern is a class name, {@code "com.acme.*"} for a
     * package, {@code "com.acme.**"} for a package and those below it, or {@code "**"} for all.
     */
    public Builder allow(String... patterns) {
      for (String pattern : patterns) {
        allowed.add(Trust.checkPattern(pattern));
      }
      return this;
    }

    /**
     * Trusts exactly these classes when reading, and lists them for {@link #requireRegistration}.
     */
    public Builder register(Class<?>... types) {
      for (Class<?> type : types) {
        allowed.add(type.getName());
      }
      return this;
    }

    /**
     * Writes and reads only the classes given to {@link #register}, {@link #allow} and {@link
     * #codec}, besides the value and collection types of the JDK, Scala and Guava.
     */
    public Builder requireRegistration(boolean required) {
      strict = required;
      return this;
    }

    /**
     * Adds a codec, which comes before all that Sheaf would do for its type, and before later ones.
     */
    public Builder codec(CustomCodec<?, ?> codec) {
      codecs.add(CustomCodecs.check(codec));
      return this;
    }

    /** Adds a loader to try after that of the expected class, and before the thread's. */
    public Builder classLoader(ClassLoader loader) {
      this.loader = Objects.requireNonNull(loader);
      return this;
    }

    /** Returns an instance with these settings. */
    public Sheaf build() {
      Trust trust = new Trust(allowed, codecs, strict);
      Codecs catalog =
          new Codecs(new CustomCodecs(codecs), Codecs.Source.NONE, trust::isRegistered);
      return new Sheaf(new Configuration(new Engine(catalog, brief), trust, loader));
    }
  }
}
