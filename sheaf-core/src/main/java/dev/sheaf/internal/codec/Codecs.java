package dev.sheaf.internal.codec;

import dev.sheaf.SheafException;
import dev.sheaf.internal.graph.Catalog;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ContentHash;
import dev.sheaf.internal.object.ClassCache;
import dev.sheaf.internal.object.ContentHashes;
import dev.sheaf.internal.object.ObjectCodecs;
import dev.sheaf.internal.object.ReplacedCodec;
import dev.sheaf.internal.object.StandIn;
import dev.sheaf.internal.plan.Plan;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one order that decides how a class is written. */
public final class Codecs implements Catalog {
  private static final ClassCache<Optional<Codec>> BUILT_IN =
      new ClassCache<>(type -> Optional.ofNullable(BuiltIns.find(type)));

  /** Offers codecs from outside Sheaf. */
  public interface Source {
    Source NONE = type -> null;

    @Nullable Codec find(Class<?> type);
  }

  private final Source custom;
  private final Source registered;
  private final Predicate<Class<?>> listed;

  /**
   * Sets what comes from outside.
   *
   * @param custom the user's codecs, which come before all others
   * @param registered a Kryo registrator's serializers, which come before a class's own hooks
   * @param listed which classes may be written at all
   */
  public Codecs(Source custom, Source registered, Predicate<Class<?>> listed) {
    this.listed = listed;
    this.custom = custom;
    this.registered = registered;
  }

  @Override
  public Codec codecFor(Class<?> type) throws Refusal {
    Codec codec = overriding(type);
    if (codec != null) {
      return codec;
    }
    return ReplacedCodec.applies(type) ? ReplacedCodec.INSTANCE : ObjectCodecs.of(type);
  }

  @Override
  public Codec describedCodecFor(Class<?> type) throws Refusal {
    Codec codec = overriding(type);
    return codec != null ? codec : ObjectCodecs.of(type);
  }

  private @Nullable Codec overriding(Class<?> type) {
    Codec codec = custom.find(type);
    if (codec == null) {
      codec = BUILT_IN.get(type).orElse(null);
    }
    return codec != null ? codec : registered.find(type);
  }

  @Override
  public Codec skipping(Plan stored, SheafException refusal) {
    return new SkippedCodec(stored, refusal);
  }

  @Override
  public @Nullable ContentHash contentHash(Class<?> type, boolean still) {
    return ContentHashes.of(type, still);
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
