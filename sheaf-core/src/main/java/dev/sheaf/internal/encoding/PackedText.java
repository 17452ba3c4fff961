package dev.sheaf.internal.encoding;

/** Packed text whose bytes are put in place only on request, so that a scan expands few. */
public interface PackedText {
  /** Puts a stretch of the text in its place, where it stays. */
  void expand(int from, int to);

  void expandAll();
}
