package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.Assembly;
import dev.sheaf.internal.graph.Blame;
import dev.sheaf.internal.graph.Catalog.Refusal;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.Site;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.graph.WriteSite;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An object with {@code writeReplace}: it stands for whatever its stand-in is read as. */
public final class ReplacedCodec extends Codec implements Assembly {
  public static final ReplacedCodec INSTANCE = new ReplacedCodec();

  private static final ClassCache<Optional<MethodHandle>> HOOKS =
      new ClassCache<>(type -> Optional.ofNullable(Reflection.hook("writeReplace", type)));

  private ReplacedCodec() {
    super(Object.class, Nature.CONTAINER, 30);
  }

  public static boolean applies(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        && HOOKS.get(type).isPresent()
        && (type.isHidden() || !ObjectCodecs.needsJava(type));
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    Encoder encoder = site.encoder();
    WritePlace place = site.place("");
    return ValueWriter.of(
        value -> {
          Object standIn = standIn(value, site);
          encoder.enter();
          if (standIn != null && standIn.getClass() == value.getClass()) {
            place.writeAs(standIn, ownCodec(standIn, site));
          } else {
            place.write(standIn);
          }
          encoder.leave();
        });
  }

  static @Nullable Object standIn(Object value, Blame site) {
    try {
      return (Object) HOOKS.get(value.getClass()).orElseThrow().invokeExact(value);
    } catch (Throwable t) {
      throw UserCode.failure(site, value.getClass(), "writeReplace", t);
    }
  }

  /** As in Java, a stand-in of the same class is not replaced again. */
  private static Codec ownCodec(Object standIn, Site site) {
    try {
      return ObjectCodecs.of(standIn.getClass());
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
    return value -> {
      Object standIn = standIn(value, site);
      Object copy =
          standIn != null && standIn.getClass() == value.getClass()
              ? place.copyAs(standIn, ownCodec(standIn, site))
              : place.copy(standIn);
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
}
