package dev.sheaf.internal.encoding;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Packs bytes that may be text. Either encoding hides repeats from a general compressor, so it is
 * chosen only where that would take longer and gain little more.
 */
public final class ByteEncoding {
  /** Bytes that must follow the text in its array, for whole-word loads. */
  public static final int PADDING = StringDictionary.SPAN;

  public static final int PLAIN = 0;
  static final int SMALL_ALPHABET = 1;
  static final int WORDS = 2;

  /** The display name of each encoding, by its code. */
  public static final List<String> NAMES = List.of("plain", "small alphabet", "words");

  /** Shorter text is not worth sampling. */
  private static final int MIN_LENGTH = 2048;

  /**
   * The shortest text to pack as {@link Words}. Below it, building the dictionary costs all the
   * time saved, and slows a scan.
   */
  private static final int MIN_WORDS_LENGTH = 20 << 10;

  /** If a compressor leaves more than this of a sample, the text has no words. */
  private static final double RANDOM_SHARE = 0.98;

  /** A sample shows only nearby repeats. The whole text has about this many times as many. */
  private static final double REPEATS_PER_NEAR_ONE = 1.5;

  private static final char[] NO_HEADS = {};

  private ByteEncoding() {}

  /** Writes the encoding's code and the packed bytes. Returns true if the bytes were left plain. */
  public static boolean pack(byte[] bytes, int length, ByteSink out, Scratch scratch) {
    int code = out.size();
    out.putByte(PLAIN);
    int encoding = pack(bytes, length, NO_HEADS, 0, out, scratch);
    out.array()[code] = (byte) encoding;
    return encoding == PLAIN;
  }

  /** Packs the bytes of {@code count} strings, and returns the code of the encoding. */
  static int pack(
      byte[] bytes, int length, char[] heads, int count, ByteSink out, Scratch scratch) {
    int start = out.size();
    int encoding = length < MIN_LENGTH ? PLAIN : tryEach(bytes, length, heads, count, out, scratch);
    if (encoding == PLAIN) {
      out.setSize(start);
      out.putBytes(bytes, 0, length);
    }
    return encoding;
  }

  private static int tryEach(
      byte[] bytes, int length, char[] heads, int count, ByteSink out, Scratch scratch) {
    int width = scratch.alphabet().sample(bytes);
    if (width == Byte.SIZE) {
      return PLAIN;
    }
    RepeatEstimate repeats = scratch.repeats();
    double left = 1 - repeats.nearShare(bytes, length);
    boolean digits = width == Alphabet.MIN_WIDTH && Alphabet.rivals(width, left);
    if (length >= MIN_WORDS_LENGTH && left < RANDOM_SHARE && !digits) {
      if (scratch.leavesProse) {
        return PLAIN;
      }
      int start = out.size();
      WordForecast forecast = new WordForecast(length, width, left);
      if (scratch.words().pack(bytes, length, heads, count, forecast, out, scratch)) {
        return WORDS;
      }
      out.setSize(start);
      left = forecast.compressedShare();
    } else {
      left = 1 - REPEATS_PER_NEAR_ONE * (1 - left);
    }
    if (!Alphabet.rivals(width, left)) {
      return PLAIN;
    }
    left = Math.min(left, 1 - repeats.farShare(bytes, length));
    return scratch.alphabet().pack(bytes, length, left, out, scratch) ? SMALL_ALPHABET : PLAIN;
  }

  /**
   * Points {@code text} at the bytes that the rest of a column holds.
   *
   * @param buffer holds those bytes if they do not stand in the column as they are
   */
  public static void unpack(
      int encoding, ByteSource in, ByteSource text, ByteSink buffer, Scratch scratch) {
    PackedText packed = open(encoding, in, text, buffer, scratch);
    if (packed != null) {
      packed.expandAll();
    }
  }

  /**
   * Like {@link #unpack}, but may return a reader, which then fills in the bytes only on demand.
   */
  public static @Nullable PackedText open(
      int encoding, ByteSource in, ByteSource text, ByteSink buffer, Scratch scratch) {
    return switch (encoding) {
      case PLAIN -> {
        in.getRest(text);
        yield null;
      }
      case SMALL_ALPHABET -> new AlphabetReader(in, text, buffer, scratch);
      case WORDS -> new WordReader(in, text, buffer, scratch);
      default -> throw new MalformedException("unknown byte encoding " + encoding);
    };
  }
}
