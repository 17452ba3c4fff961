package dev.sheaf.sql.internal.resolve;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Finds the name that was probably meant. */
final class Spelling {
  /** Longer names are compared by their start. */
  private static final int LONGEST = 64;

  private Spelling() {}

  /** A sentence to append to an error. */
  static String suggest(String wrong, Collection<String> names) {
    return names.stream()
        .min(Comparator.comparingInt(name -> distance(plain(wrong), plain(name))))
        .map(name -> ". The nearest is " + name)
        .orElse("");
  }

  private static String plain(String name) {
    return name.substring(0, Math.min(name.length(), LONGEST)).toLowerCase(Locale.ROOT);
  }

  /**
   * The characters outside the longest common subsequence. Unlike the edit distance, this matches a
   * name by a part of it.
   */
  private static int distance(String a, String b) {
    int[][] shared = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i < a.length(); i++) {
      for (int j = 0; j < b.length(); j++) {
        shared[i + 1][j + 1] =
            a.charAt(i) == b.charAt(j)
                ? shared[i][j] + 1
                : Math.max(shared[i][j + 1], shared[i + 1][j]);
      }
    }
    return a.length() + b.length() - 2 * shared[a.length()][b.length()];
  }
}
