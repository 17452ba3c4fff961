package dev.sheaf.internal.frame;

/**
 * A stream of frames that may leave the text of string columns compressed until a reader needs it.
 * It gives zeros in that text's place, so the frames' own checksums cannot be used: the stream must
 * check its bytes itself. Offsets count from the start of the stream.
 */
public interface DeferredTexts extends CheckedBuffer {
  /** Whether the stream does so. */
  boolean defersTexts();

  /** Puts the text that stands at an offset into an array, unless it was delivered in place. */
  void expand(long offset, byte[] target, int at, int length);

  /** Forgets the texts before an offset. */
  void dropBefore(long offset);
}
