package dev.sheaf.store.internal.packing;

/** How a column of values of variable length is stored. The numbers are part of the format. */
final class ValueForm {
  static final int TEXT = 0;
  static final int BYTES = 1;
  static final int STRUCTS = 2;
  static final int ARRAYS = 3;
  static final int MAPS = 4;

  /** Each distinct value once, in one of the other forms. */
  static final int DISTINCT = 5;

  /** Sheaf's row frames, as the Dataset encoder writes them. */
  static final int FRAMES = 6;

  /** How deep structs, arrays and maps are followed. */
  static final int MAX_NESTING = 4;

  /** Set beside the width of an array's elements if the null ones are left out. */
  static final int SKIPS_NULLS = 0x10;

  private ValueForm() {}
}
