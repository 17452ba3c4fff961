package dev.sheaf.internal.frame;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Strings too long for a string column. They can span frames, and each is stored once a record. */
final class LongStrings {
  private static final int REPEAT = 0;
  private static final int NARROW = 1;
  private static final int WIDE = 2;
  private static final int UTF8 = 3;

  /** At three bytes a character, a longer string might not fit an array. */
  private static final int MAX_UTF8_LENGTH = 1 << 29;

  private static final int FORM_BITS = 2;

  private LongStrings() {}

  /**
   * The long strings of the record being written. They are matched by value, so that the bytes do
   * not depend on which are the same instance.
   */
  static final class Written {
    private @Nullable Map<Key, Entry> indexes;

    /** By identity, the key of each string or other value met, which spares comparing it again. */
    private @Nullable IdentityHashMap<Object, Key> keys;

    /** Returns the index of an equal string, or null after adding this one. */
    @Nullable Integer addOrFind(String text) {
      if (indexes == null) {
        indexes = new HashMap<>();
      }
      Key key = keyOf(text, Function.identity());
      Entry first = indexes.putIfAbsent(key, new Entry(key, indexes.size()));
      if (first == null) {
        return null;
      }
      Objects.requireNonNull(keys).put(text, first.key);
      return first.index;
    }

    <T> String textOf(T value, Function<T, String> toText) {
      return keyOf(value, toText).text;
    }

    private <T> Key keyOf(T value, Function<T, String> toText) {
      if (keys == null) {
        keys = new IdentityHashMap<>(4);
      }
      return keys.computeIfAbsent(value, unused -> new Key(toText.apply(value)));
    }

    void clear() {
      if (keys != null) {
        indexes = null;
        keys = null;
      }
    }
  }

  private record Entry(Key key, int index) {}

  /** The long strings of the record being read, and the values that were built from them. */
  static final class Read {
    private final List<String> seen = new ArrayList<>();
    private @Nullable IdentityHashMap<String, Object> built;

    <T> T valueOf(String text, Class<T> type, Function<String, T> build) {
      if (built == null) {
        built = new IdentityHashMap<>(4);
      }
      Object value = built.get(text);
      if (!type.isInstance(value)) {
        value = build.apply(text);
        built.put(text, value);
      }
      return type.cast(value);
    }

    void clear() {
      if (!seen.isEmpty()) {
        seen.clear();
        built = null;
      }
    }
  }

  /** Hashes a sample of the text. Being comparable keeps look-ups fast when samples collide. */
  private record Key(String text) implements Comparable<Key> {
    @Override
    public int hashCode() {
      int hash = text.length();
      for (int i = text.length() - 1, step = text.length() / 16; i >= 0; i -= step) {
        hash = 31 * hash + text.charAt(i);
      }
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && text.equals(key.text);
    }

    @Override
    public int compareTo(Key other) {
      return text.compareTo(other.text);
    }
  }

  private static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Text.isLoneSurrogate(text, i)) {
        return true;
      }
    }
    return false;
  }

  static final class Writer {
    private final Written written;
    private final LongSink heads;
    private final BytesSink bytes;
    private final LongSink units;

    Writer(FrameWriter frame) {
      written = frame.longStrings;
      heads = new LongSink(frame);
      bytes = new BytesSink(frame);
      units = new LongSink(frame);
    }

    void write(String text) {
      Integer index = written.addOrFind(text);
      if (index != null) {
        heads.add(index.longValue() << FORM_BITS | REPEAT);
      } else if (Text.isNarrow(text)) {
        heads.add((long) text.length() << FORM_BITS | NARROW);
        bytes.add(text.getBytes(ISO_8859_1), 0, text.length());
      } else if (text.length() < MAX_UTF8_LENGTH && !hasLoneSurrogate(text)) {
        byte[] encoded = text.getBytes(UTF_8);
        heads.add((long) encoded.length << FORM_BITS | UTF8);
        bytes.add(encoded, 0, encoded.length);
      } else {
        heads.add((long) text.length() << FORM_BITS | WIDE);
        for (int i = 0; i < text.length(); i++) {
          units.add(text.charAt(i));
        }
      }
    }
  }

  static final class Reader {
    private final FrameReader frame;
    private final LongSource heads;
    private final BytesSource bytes;
    private final LongSource units;

    Reader(StringSource owner) {
      FrameReader frame = owner.frame;
      this.frame = frame;
      heads = owner.own(new LongSource(frame));
      bytes = owner.own(new BytesSource(frame));
      units = owner.own(new LongSource(frame));
    }

    boolean isInFrame() {
      return heads.isInFrame();
    }

    void skip() {
      long head = heads.next();
      int form = (int) head & ((1 << FORM_BITS) - 1);
      if (form != REPEAT) {
        (form == WIDE ? units : bytes).skip(head >> FORM_BITS);
      }
    }

    String read() {
      List<String> seen = frame.longStrings.seen;
      frame.stop(); // The next record must start with none seen.
      long head = heads.next();
      int form = (int) head & ((1 << FORM_BITS) - 1);
      int number = Lengths.check(head >> FORM_BITS);
      if (form == REPEAT) {
        return seen.get(ByteSource.checkCount(number, seen.size() - 1));
      }
      String text =
          form == WIDE
              ? new String(Lengths.read(number, char[]::new, units::fill))
              : bytes.nextString(number, form == NARROW ? ISO_8859_1 : UTF_8);
      seen.add(text);
      return text;
    }
  }
}
