package dev.sheaf.internal.object;

import dev.sheaf.internal.graph.ErrorContext;
import dev.sheaf.internal.identity.Aliases;
import dev.sheaf.internal.object.JavaStreams.Inside;
import java.io.ByteArrayOutputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamConstants;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells which {@link StandIn}s and objects of one record are the same object.
 *
 * <p>Java never shows what a stand-in replaced, but a stream remembers it. So one stream is shown
 * each closed holder, and each object of the record that has {@code writeReplace}. It writes a
 * token for what it has not seen, and a handle to that token for what it has.
 */
final class StandInAliases implements Aliases {
  private static final int HANDLE_BYTES = 1 + Integer.BYTES;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Witness witness;
  private final Map<Integer, Token> byHandle = new HashMap<>();
  private final IdentityHashMap<Object, List<Token>> byObject = new IdentityHashMap<>();
  private final IdentityHashMap<JavaStreams.Split, List<Token>> byHolder = new IdentityHashMap<>();

  /** The tokens that the current question has written out, by their offsets in the bytes. */
  private final Map<Integer, Token> written = new HashMap<>();

  /** Stands for one original. */
  @SuppressWarnings("serial")
  private static final class Token implements Serializable {
    private final transient Class<?> standInType;
    private transient @Nullable Object first;

    Token(Class<?> standInType) {
      this.standInType = standInType;
    }

    Object claim(Object object) {
      first = first == null ? object : first;
      return first;
    }
  }

  /**
   * Writes one object and catches what its hooks throw, since a failure would make the stream
   * forget all its handles.
   */
  @SuppressWarnings({"serial", "ExternalizableMissingConstructor"})
  private static final class Question implements Externalizable {
    private final Object subject;

    Question(Object subject) {
      this.subject = subject;
    }

    @Override
    public void writeExternal(ObjectOutput out) {
      try {
        if (subject instanceof Inside) {
          ((ObjectOutputStream) out).writeUnshared(subject); // So that the owner gets no handle.
        } else {
          out.writeObject(subject);
        }
      } catch (IOException | RuntimeException ignored) {
        // What Java cannot write is behind no stand-in; a holder that fails comes up short.
      }
    }

    @Override
    public void readExternal(ObjectInput in) {
      throw new UnsupportedOperationException();
    }
  }

  private final class Witness extends ObjectOutputStream {
    private @Nullable Object owner;

    Witness() throws IOException {
      super(bytes);
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(@Nullable Object object) throws IOException {
      if (object instanceof Question) {
        return object;
      }
      if (object instanceof Inside inside) {
        owner = inside.owner();
        return owner;
      }
      if (object == null || JavaStreams.isInline(owner, object)) {
        return null;
      }
      Token token = object instanceof Token unshared ? unshared : new Token(object.getClass());
      flush();
      written.put(bytes.size(), token);
      return token;
    }
  }

  StandInAliases() {
    try {
      witness = new Witness();
    } catch (IOException e) {
      throw UserCode.unchecked(e);
    }
  }

  @Override
  public Object first(Object object) {
    if (!ReplacedCodec.hasHook(object.getClass())) {
      return object;
    }
    List<Token> token = byObject.computeIfAbsent(object, this::tokensIn);
    return token.isEmpty() ? object : token.get(0).claim(object);
  }

  /** The object or stand-in under which the record first met the original; else the one given. */
  Object first(StandIn standIn, ErrorContext site) {
    JavaStreams.Split holder = standIn.holder;
    List<Token> tokens = byHolder.computeIfAbsent(holder, this::tokensOfParts);
    if (tokens.size() != holder.parts().size()
        || tokens.get(standIn.index).standInType != standIn.value.getClass()) {
      throw site.failure(
          holder.original().getClass(),
          "gave other objects when it was written a second time, to find out which are shared",
          null);
    }
    return tokens.get(standIn.index).claim(standIn);
  }

  private List<Token> tokensOfParts(JavaStreams.Split holder) {
    List<Token> tokens = tokensIn(new Inside(holder.owner()));
    if (tokens.size() > holder.parts().size()) { // It points at itself.
      tokens.removeAll(tokensIn(holder.owner()));
      tokens.removeAll(tokensIn(holder.original()));
    }
    return tokens;
  }

  /** The distinct tokens that the stream writes for a subject, in order. */
  private List<Token> tokensIn(Object subject) {
    written.clear();
    ByteBuffer answer = write(new Question(subject));
    Map<Integer, Token> byOffset = new HashMap<>(written);
    for (Token token : byOffset.values()) {
      ByteBuffer handle = write(token);
      if (handle.limit() != HANDLE_BYTES) { // It was written unshared, and only now has one.
        handle = write(token);
      }
      byHandle.put(handle.getInt(1), token);
    }
    // Primitive data that looks like a handle makes one token too many, which the caller refuses.
    Set<Token> tokens = new LinkedHashSet<>();
    for (int at = 0; at < answer.limit(); at++) {
      Token token = byOffset.get(at);
      if (token == null
          && answer.get(at) == ObjectStreamConstants.TC_REFERENCE
          && at + HANDLE_BYTES <= answer.limit()) {
        token = byHandle.get(answer.getInt(at + 1));
      }
      if (token != null) {
        tokens.add(token);
      }
    }
    return new ArrayList<>(tokens);
  }

  private ByteBuffer write(Object object) {
    try {
      witness.flush();
      bytes.reset();
      witness.writeObject(object);
      witness.flush();
      return ByteBuffer.wrap(bytes.toByteArray());
    } catch (IOException e) {
      throw UserCode.unchecked(e);
    }
  }
}
