package dev.sheaf.internal.object;

import dev.sheaf.SheafException;
import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.cycle.PartSupplier;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.frame.BytesSink;
import dev.sheaf.internal.frame.BytesSource;
import dev.sheaf.internal.frame.LongSink;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.graph.BuildSite;
import dev.sheaf.internal.graph.Captures;
import dev.sheaf.internal.graph.ClassFinder;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ErrorContext;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.UntrustedException;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.reflect.JdkClasses;
import java.io.EOFException;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The slow and faithful route for a Serializable class whose fields are closed. Java serialization
 * writes the one object; each object that it refers to goes through Sheaf like any other.
 */
public final class JavaCodec extends Codec {
  public static final JavaCodec INSTANCE = new JavaCodec();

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
            JavaStreams.Split split = split(value, site, encoder::captures);
            lengths.add(split.bytes().length);
            bytes.add(split.bytes(), 0, split.bytes().length);
            partCounts.add(split.parts().size());
            encoder.enter();
            split.parts().forEach(parts::write);
            encoder.leave();
          }
        });
  }

  @Override
  public Supplier<Object> capture(Object value, Captures captures, ErrorContext site) {
    if (JavaStreams.hasOwnHook(value) && !captures.hasRoom()) {
      return Snapshot.unlessChanged(value, captures, site);
    }
    Object lock = lockOf(value);
    synchronized (lock) {
      JavaStreams.Split split = split(value, site, () -> captures);
      if (lock == value && captures.hasRoom()) {
        split.parts().forEach(part -> captures.take(part, site));
      }
      captures.follow(split.parts().toArray());
      return () -> new Captures.State(value, split);
    }
  }

  /** The one object that a closed wrapper refers to, or its {@link StandIn}. */
  public static Object onlyPart(Object wrapper) {
    try {
      return JavaStreams.split(wrapper).parts().get(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A synchronized wrapper guards the collection inside it, which is written as a part. */
  private static Object lockOf(Object value) {
    return value.getClass().getName().startsWith("java.util.Collections$Synchronized")
        ? value
        : new Object();
  }

  private static JavaStreams.Split split(
      Object value, ErrorContext site, @Nullable Supplier<Captures> captures) {
    if (value instanceof Captures.State state) {
      return (JavaStreams.Split) state.content();
    }
    try {

      JavaStreams.Split split =
          JavaStreams.split(
              value, captures == null ? part -> {} : part -> captures.get().take(part, site));
      // Java has also run the writeReplace methods that Sheaf skips.
      restoreOriginals(
          split, site, part -> LibraryHooks.areSkipped(part.getClass(), Convention.SHEAF));
      return split;
    } catch (IOException | RuntimeException e) {
      throw UserCode.failure(site, value.getClass(), "Java serialization", e);
    }
  }

  @Override
  public ValueReader reader(ReadSite site) {
    return reader(site, bytes -> joiner(bytes, site));
  }

  /** Builds the object of a Java stream from the parts that its placeholders stand for. */
  static Assembly joiner(byte[] stream, ReadSite site) {
    return new Joiner(stream, site.decoder().finder(), site);
  }

  static ValueReader reader(ReadSite site, Function<byte[], Assembly> joiners) {
    LongSource lengths = site.longs();
    BytesSource bytes = site.bytes();
    LongSource partCounts = site.longs();
    ReadPlace parts = site.place("[]");
    return ValueReader.of(
        () -> {
          byte[] stream = bytes.nextArray(lengths.nextLength());
          UntrustedException refusal =
              site.decoder().finder().admitsAll()
                  ? null
                  : site.distrustOf(JavaStreams.classNameIn(stream));
          if (refusal != null) {
            site.noteUntrusted(JavaStreams.classNamesIn(stream));
            parts.readAll(partCounts.nextLength());
            return site.refuseLater(refusal);
          }
          Assembly joiner = joiners.apply(stream);
          site.beforeParts(joiner);
          return site.assembleInTurn(joiner, parts.readAll(partCounts.nextLength()));
        },
        count -> {
          bytes.skip(lengths.skipLengths(count));
          parts.skip(partCounts.skipLengths(count));
        });
  }

  @Override
  public ValueCopier copier(CopySite site) {
    CopyPlace parts = site.place("[]");
    // Even a shallow copy must resolve a stand-in, where it cannot find the original.
    CopyPlace standIns = site.place("");
    return value -> {
      synchronized (lockOf(value)) {
        JavaStreams.Split split = split(value, site, site.isShallow() ? null : site::captures);
        if (site.isShallow()) {
          restoreOriginals(split, site, part -> true);
        }
        Joiner joiner = new Joiner(split.bytes(), split, site);
        site.beforeParts(joiner);
        @Nullable Object[] copies = split.parts().toArray();
        for (int i = 0; i < copies.length; i++) { // A stream would take much stack at each level.
          copies[i] = (copies[i] instanceof StandIn ? standIns : parts).copy(copies[i]);
        }
        return site.assembleInTurn(joiner, copies);
      }
    };
  }

  /** Looks for what the stand-ins replaced among the elements and the open fields. */
  private static void restoreOriginals(
      JavaStreams.Split split, ErrorContext site, Predicate<Object> wanted) {
    if (split.parts().stream().noneMatch(StandIn.class::isInstance)) {
      return;
    }
    List<@Nullable Object> visible = OpenFields.values(split.original());
    if (split.original() instanceof Collection<?> elements) {
      visible.addAll(elements);
    } else if (split.original() instanceof Map<?, ?> map) {
      visible.addAll(map.keySet());
      visible.addAll(map.values());
    }
    visible.removeIf(part -> part == null || !wanted.test(part));
    if (visible.isEmpty()) {
      return;
    }
    StandInAliases originals = new StandInAliases();
    visible.stream().filter(Objects::nonNull).forEach(originals::first);
    split
        .parts()
        .replaceAll(part -> part instanceof StandIn hidden ? originals.first(hidden, site) : part);
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Joiner(byte[] bytes, ClassFinder finder, BuildSite site, Hooks hooks)
      implements Assembly {
    Joiner(byte[] bytes, ClassFinder finder, BuildSite site) {
      this(
          bytes,
          finder,
          site,
          JdkClasses.isLibrary(JavaStreams.classNameIn(bytes)) ? Hooks.NONE : Hooks.AROUND_PARTS);
    }

    @Override
    public boolean fills() {
      return false;
    }

    @Override
    public int needs(@Nullable Object[] parts) {
      return parts.length;
    }

    @Override
    public @Nullable Object create(@Nullable Object[] parts) {
      return createEarly(null, parts, PartSupplier.WHOLE);
    }

    @Override
    public boolean showsEarly() {
      return true;
    }

    @Override
    public @Nullable Object createEarly(
        @Nullable Object blank, @Nullable Object[] parts, PartSupplier supply) {
      try {
        return JavaStreams.join(
            bytes,
            finder,
            site,
            (owner, index) ->
                part(owner, parts[ByteSource.checkCount(index, parts.length - 1)], supply));
      } catch (SheafException | MalformedException e) {
        throw e;
      } catch (StreamCorruptedException | EOFException e) {
        throw new MalformedException("the Java serialization inside it is broken (" + e + ")");
      } catch (IOException | ClassNotFoundException | RuntimeException e) {
        throw UserCode.failure(site, Object.class, "Java deserialization", e);
      }
    }

    private @Nullable Object part(Object owner, @Nullable Object given, PartSupplier supply) {
      supply.show(owner);
      Object part = supply.get(given);
      if (mayHash(owner.getClass())) {
        site.beforeHashing(part);
      }
      return part;
    }
  }

  static boolean mayHash(Class<?> owner) {
    String name = owner.getName();
    return name.equals("java.util.CollSer")
        || ((Set.class.isAssignableFrom(owner) || Map.class.isAssignableFrom(owner))
            && !name.startsWith("java.util.Collections$"));
  }
}
