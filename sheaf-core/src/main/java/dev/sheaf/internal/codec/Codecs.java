package dev.sheaf.internal.codec;

import dev.sheaf.SheafException;
import dev.sheaf.internal.copy.Copier;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CodecCatalog;
import dev.sheaf.internal.identity.ContentHash;
import dev.sheaf.internal.object.ContentHashes;
import dev.sheaf.internal.object.Convention;
import dev.sheaf.internal.object.JavaCodec;
import dev.sheaf.internal.object.LibraryHooks;
import dev.sheaf.internal.object.ObjectCodecs;
import dev.sheaf.internal.object.ReplacedCodec;
import dev.sheaf.internal.object.Sentinels;
import dev.sheaf.internal.object.StandIn;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.reflect.JdkClasses;
import java.util.GregorianCalendar;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one order that decides how a class is written. */
public final class Codecs implements CodecCatalog {
  private static final ClassCache<Optional<Codec>> BUILT_IN =
      new ClassCache<>(type -> Optional.ofNullable(BuiltIns.find(type)));

  private static final ClassCache<Optional<Codec>> LAMBDAS =
      new ClassCache<>(type -> Optional.ofNullable(LambdaCodec.find(type)));

  /** Offers codecs from outside Sheaf. */
  public interface Source {
    Source NONE = type -> null;

    @Nullable Codec find(Class<?> type);

    default Source or(Source other) {
      return type -> {
        Codec codec = find(type);
        return codec != null ? codec : other.find(type);
      };
    }
  }

  /** Gives a record that Sheaf has refused to another serializer. */
  public interface Fallback {
    Fallback NONE = (record, refusal) -> null;

    /** What to write in the record's place, or null to let the refusal stand. */
    @Nullable Object substitute(Object record, SheafException refusal);
  }

  private final Source custom;
  private final Source registered;
  private final Predicate<Class<?>> listed;
  private final Convention convention;
  private final Codec replaced;
  private final ClassCache<AtomicReference<ReplacedCodec.PerValue>> choices =
      new ClassCache<>(type -> new AtomicReference<>());
  private final Fallback fallback;

  /**
   * Sets what comes from outside.
   *
   * @param custom the user's codecs, which come before all others
   * @param registered a Kryo registrator's serializers, which come before a class's own hooks
   * @param listed which classes may be written at all
   */
  public Codecs(Source custom, Source registered, Predicate<Class<?>> listed) {
    this(custom, registered, listed, Convention.SHEAF, Fallback.NONE);
  }

  /** The same, in place of another serializer. */
  public Codecs(
      Source custom,
      Source registered,
      Predicate<Class<?>> listed,
      Convention convention,
      Fallback fallback) {
    this.convention = convention;
    this.fallback = fallback;
    replaced = new ReplacedCodec(convention, type -> choices.get(type).get());
    this.listed = listed;
    this.custom = custom;
    this.registered = registered;
  }

  @Override
  public Codec codecFor(Class<?> type) throws Refusal {
    Codec codec = overriding(type);
    if (codec != null) {
      return type == ConcurrentSkipListSet.class && codec.plan() == null
          ? perValue(type, JdkInternals::isRange, JavaCodec.INSTANCE, codec)
          : codec;
    }
    Sentinels.learnFrom(type);
    if (ObjectCodecs.isReplaced(type, convention)) {
      return type.isHidden() ? LAMBDAS.get(type).orElse(replaced) : replaced;
    }
    if (JdkClasses.isFailFast(type)) {
      throw new Refusal("is an iterator of a collection. Write the collection instead");
    }
    codec = ObjectCodecs.of(type, convention);
    if (type == GregorianCalendar.class) {
      return perValue(type, Calendars::isSettled, Calendars.CALENDAR, codec);
    }
    if (Calendars.isZone(type)) {
      return perValue(type, Calendars::isStandard, Calendars.ZONE, codec);
    }
    return Sentinels.mayHaveClass(type)
        ? perValue(type, Sentinels::contains, Sentinels.CODEC, codec)
        : codec;
  }

  /** Adds a second codec for a class, which takes the instances that pass a test. */
  private Codec perValue(Class<?> type, Predicate<Object> isSpecial, Codec special, Codec usual) {
    choices.get(type).set(new ReplacedCodec.PerValue(isSpecial, special, usual));
    return replaced;
  }

  @Override
  public Codec describedCodecFor(Class<?> type) throws Refusal {
    Codec codec = overriding(type);
    return codec != null ? codec : ObjectCodecs.described(type, convention);
  }

  @Override
  public Codec lambda(Class<?> capturing, Plan stored) {
    return LambdaCodec.of(capturing, stored);
  }

  @Override
  public @Nullable Codec formerCodecFor(Class<?> type) throws Refusal {
    boolean changed =
        SingletonCodec.ofKotlin(type) != null || LibraryHooks.areSkipped(type, Convention.SHEAF);
    return changed ? ObjectCodecs.withHooks(type) : null;
  }

  @Override
  public @Nullable Object substitute(Object record, SheafException refusal) {
    return fallback.substitute(record, refusal);
  }

  private @Nullable Codec overriding(Class<?> type) {
    Codec codec = custom.find(type);
    if (codec == null && !keepsWholeBuffer(type)) {
      codec = BUILT_IN.get(type).orElse(null);
    }
    return codec != null ? codec : registered.find(type);
  }

  /** Kryo writes a heap buffer by its fields, which keep its mark and all of its array. */
  private boolean keepsWholeBuffer(Class<?> type) {
    return convention == Convention.KRYO
        && type.getName().startsWith("java.nio.HeapByteBuffer")
        && type.getModule().isOpen("java.nio", Codecs.class.getModule());
  }

  @Override
  public Codec skipping(Plan stored, SheafException refusal) {
    return new SkippedCodec(stored, refusal);
  }

  @Override
  public @Nullable ContentHash contentHash(Class<?> type, boolean stable) {
    return ContentHashes.of(type, stable);
  }

  @Override
  public UnaryOperator<Object> newCopier() {
    Copier copier = new Copier(this);
    return value -> Objects.requireNonNull(copier.copyAndRelease(value, false));
  }

  @Override
  public Codec numbered(int number) {
    return BuiltIns.numbered(number);
  }

  @Override
  public @Nullable String unlistedName(Class<?> type, Codec codec) {
    // A codec for a family of classes is listed under the family's name.
    Class<?> named = codec.type() == Object.class ? type : codec.type();
    while (named.isArray()) {
      named = named.getComponentType();
    }
    return named.isHidden() || named == StandIn.class || listed.test(named)
        ? null
        : named.getName();
  }
}
