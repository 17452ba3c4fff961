package dev.sheaf.internal.object;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CodecCatalog.Refusal;
import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ErrorContext;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.identity.Aliases;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.JdkClasses;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object with {@code writeReplace}: it stands for whatever its stand-in is read as. */
public final class ReplacedCodec extends Codec implements Assembly {
  public static final ReplacedCodec INSTANCE = new ReplacedCodec(Convention.SHEAF, type -> null);

  private static final ClassCache<Optional<MethodHandle>> HOOKS =
      new ClassCache<>(type -> Optional.ofNullable(ReflectionFactories.hook("writeReplace", type)));

  private static final ClassCache<Boolean> APPLIES =
      new ClassCache<>(
          type ->
              type == StandIn.class
                  || (hasHook(type) && (!ObjectCodecs.needsJava(type) || declaresHook(type))));

  private final Convention convention;

  private final Function<Class<?>, @Nullable PerValue> choices;

  /** Two codecs for one class, and the test that picks one for each instance. */
  public record PerValue(Predicate<Object> isSpecial, Codec special, Codec usual) {}

  /**
   * A stream must have only one of these codecs, since a reader gives them all the same columns.
   *
   * @param choices names the classes for which no hook runs: each instance is its own stand-in
   */
  public ReplacedCodec(Convention convention, Function<Class<?>, @Nullable PerValue> choices) {
    super(Object.class, Nature.CONTAINER, 30);
    this.convention = convention;
    this.choices = choices;
  }

  public static boolean applies(Class<?> type) {
    return APPLIES.get(type);
  }

  /** Whether the hook is not the JDK's, whose stand-ins only Java's own streams can write. */
  private static boolean declaresHook(Class<?> type) {
    return type.isHidden()
        || JdkClasses.ownClasses(type)
            .flatMap(at -> Stream.of(at.getDeclaredMethods()))
            .anyMatch(
                method ->
                    method.getName().equals("writeReplace") && method.getParameterCount() == 0);
  }

  static boolean hasHook(Class<?> type) {
    return Serializable.class.isAssignableFrom(type) && HOOKS.get(type).isPresent();
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    Encoder encoder = site.encoder();
    WritePlace place = site.place("");
    return ValueWriter.of(
        value -> {
          Replacement next = replacement(value, encoder::aliases, site);
          encoder.enter();
          if (next.ownCodec != null && next.standIn != null) {
            place.writeAs(next.standIn, next.ownCodec);
          } else {
            place.write(next.standIn);
          }
          encoder.leave();
        });
  }

  /** A stand-in, with the codec for its own state if it must not be replaced again. */
  private record Replacement(@Nullable Object standIn, @Nullable Codec ownCodec, boolean special) {}

  private Replacement replacement(
      Object value, Function<Supplier<Aliases>, Aliases> aliases, ErrorContext site) {
    if (value instanceof Captures.State state) {
      return (Replacement) state.content();
    }
    PerValue choice = choices.apply(value.getClass());
    if (choice != null) {
      boolean special = choice.isSpecial.test(value);
      return new Replacement(value, special ? choice.special : choice.usual, special);
    }
    Object standIn =
        value instanceof StandIn hidden ? reveal(hidden, aliases, site) : standIn(value, site);
    return new Replacement(
        standIn,
        standIn != null && isFinal(value, standIn) ? ownCodec(standIn, site) : null,
        false);
  }

  @Override
  public Supplier<Object> capture(Object value, Captures captures, ErrorContext site) {
    if (value instanceof StandIn hidden) { // What it stands for shows only in its turn.
      captures.follow(new Object[] {hidden.value});
      return () -> value;
    }
    Replacement next = replacement(value, Supplier::get, site);
    Object standIn = next.standIn;
    Codec own = next.ownCodec;
    if (standIn != null && own != null) {
      Supplier<Object> state = own.capture(standIn, captures, site);
      return () -> new Captures.State(value, new Replacement(state.get(), own, next.special));
    }
    captures.follow(new Object[] {standIn});
    return () -> new Captures.State(value, new Replacement(standIn, null, false));
  }

  static @Nullable Object standIn(Object value, ErrorContext site) {
    try {
      return (Object) HOOKS.get(value.getClass()).orElseThrow().invokeExact(value);
    } catch (Throwable t) {
      throw UserCode.failure(site, value.getClass(), "writeReplace", t);
    }
  }

  /**
   * For a stand-in whose original is hidden: the object that the record already has for that
   * original, or else the stand-in.
   */
  private static Object reveal(
      StandIn hidden, Function<Supplier<Aliases>, Aliases> aliases, ErrorContext site) {
    Object first =
        hidden.isOfValue()
            ? hidden
            : ((StandInAliases) aliases.apply(StandInAliases::new)).first(hidden, site);
    return first == hidden ? hidden.value : first;
  }

  /** As in Java, a stand-in of its original's class is not replaced again. */
  private static boolean isFinal(Object value, Object standIn) {
    return value instanceof StandIn hidden
        ? standIn == hidden.value && applies(standIn.getClass())
        : standIn.getClass() == value.getClass();
  }

  private Codec ownCodec(Object standIn, ErrorContext site) {
    try {
      return ObjectCodecs.of(standIn.getClass(), convention);
    } catch (Refusal refusal) {
      throw site.failure(standIn.getClass(), String.valueOf(refusal.getMessage()), null);
    }
  }

  @Override
  public ValueReader reader(ReadSite site) {
    ReadPlace place = site.place("");
    return ValueReader.ofEach(() -> site.assemble(this, new Object[] {place.read()}), place);
  }

  @Override
  public ValueCopier copier(CopySite site) {
    CopyPlace place = site.place("");
    CopyPlace specials = site.place(""); // A place keeps one codec for each class.
    return value -> {
      Replacement next = replacement(value, site::aliases, site);
      Object copy =
          next.ownCodec != null && next.standIn != null
              ? (next.special ? specials : place).copyAs(next.standIn, next.ownCodec)
              : place.copy(next.standIn);
      return site.assemble(this, new Object[] {copy});
    };
  }

  @Override
  public int needs(@Nullable Object[] parts) {
    return 1;
  }

  @Override
  public @Nullable Object create(@Nullable Object[] parts) {
    return parts[0];
  }

  @Override
  public boolean isAlias() {
    return true;
  }

  @Override
  public boolean fills() {
    return false;
  }

  @Override
  public boolean looksInside() {
    return false;
  }
}
