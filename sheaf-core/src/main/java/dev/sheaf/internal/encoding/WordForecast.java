package dev.sheaf.internal.encoding;

/**
 * Predicts, from the start of a text, what share of its bytes {@link Words} and LZ4 would each
 * leave. The constants were fitted to prose, logs, paths and generated text. Java's floating point
 * is deterministic, so every machine decides alike.
 */
final class WordForecast {
  /**
   * The share of a word's bytes that LZ4 leaves when the word recurs among different neighbours.
   */
  private static final double LONE_WORD_SHARE = 0.4;

  /** With shorter words, coding them takes as long as LZ4 does. */
  private static final int MIN_WORD_LENGTH = 3;

  /** Words take twice the time of the small alphabet, so they must save this much more. */
  private static final double GAIN_OVER_ALPHABET = 0.85;

  /** In a text this long, word packing gains more than the text's start suggests. */
  private static final int LONG_TEXT = 64 << 10;

  /** After this many words, starting again with the alphabet would waste too much work. */
  private static final int COMMITTED_WORDS = 4 * Words.BLOCK;

  /** Words take two thirds of LZ4's time, which is worth a few more bytes. */
  private static final double ALLOWANCE = 1.05;

  /**
   * The allowance once packing is well under way, since giving up then costs the time of both
   * methods.
   */
  private static final double LATE_ALLOWANCE = 1.12;

  private final int length;
  private final int width;
  private final double nearShare;

  /** Of the words that are not new: their bytes, and what LZ4 would spend on them. */
  private double repeatedBytes = 1;

  private double matchBytes = 1;

  private double compressedShare = 1;

  /**
   * @param width the bits that a byte takes in the text's alphabet
   * @param nearShare what {@link RepeatEstimate#nearShare} leaves of the text
   */
  WordForecast(int length, int width, double nearShare) {
    this.length = length;
    this.width = width;
    this.nearShare = nearShare;
  }

  /** Takes a sample of repeated words that stands for {@code weight} blocks. */
  void addSample(int repeated, int matches, int weight) {
    repeatedBytes += weight * repeated;
    matchBytes += weight * matches;
  }

  /** Whether to go on, after {@code seen} bytes in {@code words} words. */
  boolean isPromising(int seen, int words, int entries, int entryBytes) {
    // The odds that a word has been met before grow about as the root of the text's length.
    double growth = (double) length / seen;
    double newShare = entryBytes / (entryBytes + (seen - entryBytes) * Math.sqrt(growth));
    double newlyRepeated = (double) entryBytes / seen - newShare;
    compressedShare =
        newShare * newWordShare()
            + newlyRepeated * LONE_WORD_SHARE
            + (1 - newShare - newlyRepeated) * matchBytes / repeatedBytes;
    double allEntries = entries * newShare * length / entryBytes;
    double entryWidth = width == 6 ? 6.4 : width; // Prose often outgrows 64 symbols.
    double codeBits = BitPacking.width((long) allEntries) - 0.4;
    double bits =
        newShare * entryWidth
            + (words * growth * codeBits + allEntries * Words.LENGTH_BITS) / length;
    if (words < COMMITTED_WORDS
        && Alphabet.rivals(width, compressedShare())
        && bits > (length < LONG_TEXT ? GAIN_OVER_ALPHABET : 1) * width) {
      return false;
    }
    double allowance = growth < 8 && words >= COMMITTED_WORDS ? LATE_ALLOWANCE : ALLOWANCE;
    return bits <= allowance * compressedShare * Byte.SIZE && seen >= MIN_WORD_LENGTH * words;
  }

  /** Whether the finished encoding is worth keeping. */
  boolean isSmallEnough(int size, int entryBytes) {
    double compressed =
        entryBytes * newWordShare() + (length - entryBytes) * matchBytes / repeatedBytes;
    compressedShare = compressed / length;
    return size <= LATE_ALLOWANCE * compressed;
  }

  /** The least share that LZ4 has been seen or foreseen to leave. */
  double compressedShare() {
    return Math.min(nearShare, compressedShare);
  }

  /** What LZ4 leaves of words that are new, whose parts often are not. */
  private double newWordShare() {
    return 0.35 + 0.6 * nearShare;
  }
}
