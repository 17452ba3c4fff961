package dev.sheaf.internal.encoding;

/** Maps 0, -1, 1, -2 and so on to 0, 1, 2, 3, so that a small number of either sign is short. */
final class Zigzag {
  private Zigzag() {}

  static long encode(long number) {
    return (number << 1) ^ (number >> 63);
  }

  static long decode(long zigzag) {
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
