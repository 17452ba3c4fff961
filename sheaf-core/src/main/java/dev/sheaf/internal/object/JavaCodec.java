package dev.sheaf.internal.object;

import dev.sheaf.SheafException;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.BytesSink;
import dev.sheaf.internal.frame.BytesSource;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.graph.Assembly;
import dev.sheaf.internal.graph.BuildSite;
import dev.sheaf.internal.graph.ClassFinder;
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
import java.io.EOFException;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The slow and faithful route for a Serializable class whose fields are closed. Java serialization
 * writes the one object; each object that it refers to goes through Sheaf like any other.
 */
public final class JavaCodec extends Codec {
  public static final JavaCodec INSTANCE = new JavaCodec();

  private static final ClassCache<Boolean> RESOLVES =
      new ClassCache<>(type -> Reflection.hook("readResolve", type) != null);

  private JavaCodec() {
    super(Object.class, Nature.OBJECT, 31);
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    Encoder encoder = site.encoder();
    LongSink lengths = site.longs();
    BytesSink bytes = site.bytes();
    LongSink partCounts = site.longs();
    WritePlace parts = site.place("[]");
    return ValueWriter.of(
        value -> {
          synchronized (lockOf(value)) {
            JavaStreams.Split split = split(value, site);
            lengths.add(split.bytes().length);
            bytes.add(split.bytes(), 0, split.bytes().length);
            partCounts.add(split.parts().size());
            encoder.enter();
            split.parts().forEach(parts::write);
            encoder.leave();
          }
        });
  }

  /** A synchronized wrapper guards the collection inside it, which is written as a part. */
  private static Object lockOf(Object value) {
    return value.getClass().getName().startsWith("java.util.Collections$Synchronized")
        ? value
        : new Object();
  }

  private static JavaStreams.Split split(Object value, Site site) {
    try {
      return JavaStreams.split(value);
    } catch (IOException | RuntimeException e) {
      throw UserCode.failure(site, value.getClass(), "Java serialization", e);
    }
  }

  @Override
  public ValueReader reader(ReadSite site) {
    return reader(site, bytes -> new Joiner(bytes, site.decoder().finder(), site));
  }

  static ValueReader reader(ReadSite site, Function<byte[], Assembly> joiners) {
    LongSource lengths = site.longs();
    BytesSource bytes = site.bytes();
    LongSource partCounts = site.longs();
    ReadPlace parts = site.place("[]");
    return ValueReader.of(
        () -> {
          Assembly joiner = joiners.apply(bytes.nextArray(lengths.nextLength()));
          return site.assemble(joiner, parts.readAll(partCounts.nextLength()));
        },
        count -> {
          bytes.skip(lengths.skipLengths(count));
          parts.skip(partCounts.skipLengths(count));
        });
  }

  @Override
  public ValueCopier copier(CopySite site) {
    CopyPlace parts = site.place("[]");
    // Java has replaced some parts by their stand-ins, which even a shallow copy must resolve.
    CopyPlace standIns = site.place("");
    return value -> {
      synchronized (lockOf(value)) {
        JavaStreams.Split split = split(value, site);
        return site.assemble(
            new Joiner(split.bytes(), split, site),
            split.parts().stream()
                .map(part -> (RESOLVES.get(part.getClass()) ? standIns : parts).copy(part))
                .toArray());
      }
    };
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Joiner(byte[] bytes, ClassFinder finder, BuildSite site) implements Assembly {
    @Override
    public int needs(@Nullable Object[] parts) {
      return parts.length;
    }

    @Override
    public @Nullable Object create(@Nullable Object[] parts) {
      return createEarly(parts, early -> {}, part -> part);
    }

    @Override
    public boolean showsEarly() {
      return true;
    }

    @Override
    public @Nullable Object createEarly(
        @Nullable Object[] parts, Consumer<Object> show, UnaryOperator<@Nullable Object> demand) {
      try {
        return JavaStreams.join(
            bytes,
            finder,
            (owner, index) -> {
              show.accept(owner);
              Object part = demand.apply(parts[ByteSource.checkCount(index, parts.length - 1)]);
              if (mayHash(owner)) {
                site.beforeHashing(part);
              }
              return part;
            });
      } catch (SheafException | MalformedException e) {
        throw e;
      } catch (StreamCorruptedException | EOFException e) {
        throw new MalformedException("the Java serialization inside it is broken (" + e + ")");
      } catch (IOException | ClassNotFoundException | RuntimeException e) {
        throw UserCode.failure(site, Object.class, "Java deserialization", e);
      }
    }
  }

  private static boolean mayHash(Object owner) {
    String name = owner.getClass().getName();
    return name.equals("java.util.CollSer")
        || ((owner instanceof Set || owner instanceof Map)
            && !name.startsWith("java.util.Collections$"));
  }
}
