package dev.sheaf.sql.internal.function;

import static dev.sheaf.sql.internal.function.Trait.TOTAL;

import dev.sheaf.sql.ExpressionException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A LIKE pattern, cut at each {@code %}. Matching never backtracks past one. */
public final class LikePattern {
  /** Stands for {@code _} among code points. */
  private static final int ANY = -1;

  private final String source;
  private final int[][] pieces;

  /** The pieces as text; null if any holds {@code _}. */
  private final String @Nullable [] texts;

  private LikePattern(String source, int[][] pieces, boolean plain) {
    this.source = source;
    this.pieces = pieces;
    this.texts =
        plain
            ? Arrays.stream(pieces)
                .map(piece -> new String(piece, 0, piece.length))
                .toArray(String[]::new)
            : null;
  }

  public static LikePattern pattern(String source, int escape) {
    List<int[]> pieces = new ArrayList<>();
    int[] points = source.codePoints().toArray();
    int[] piece = new int[points.length];
    int length = 0;
    boolean plain = true;
    for (int i = 0; i < points.length; i++) {
      if (points[i] == escape) {
        if (++i == points.length || (points[i] != '%' && points[i] != '_' && points[i] != escape)) {
          throw new ExpressionException(
              "In the LIKE pattern "
                  + Failures.quoted(source)
                  + ", the escape character must stand before %, _ or itself");
        }
        piece[length++] = points[i];
      } else if (points[i] == '%') {
        pieces.add(Arrays.copyOf(piece, length));
        length = 0;
      } else {
        plain &= points[i] != '_';
        piece[length++] = points[i] == '_' ? ANY : points[i];
      }
    }
    pieces.add(Arrays.copyOf(piece, length));
    return new LikePattern(source, pieces.toArray(int[][]::new), plain);
  }

  /**
   * The text before, between and after the {@code %} signs; empty if the pattern has a {@code _}.
   */
  public List<String> plainPieces() {
    return texts == null ? List.of() : List.of(texts);
  }

  @Traits(TOTAL)
  public static boolean like(String text, LikePattern pattern) {
    String[] texts = pattern.texts;
    return (texts == null || texts.length == 1) ? pattern.matches(text) : matchesPlain(text, texts);
  }

  private static boolean matchesPlain(String text, String[] pieces) {
    if (!text.startsWith(pieces[0])) {
      return false;
    }
    int at = pieces[0].length();
    int last = pieces.length - 1;
    for (int i = 1; i < last; i++) {
      at = text.indexOf(pieces[i], at);
      if (at < 0) {
        return false;
      }
      at += pieces[i].length();
    }
    return text.length() - at >= pieces[last].length() && text.endsWith(pieces[last]);
  }

  private boolean matches(String text) {
    int at = endOf(pieces[0], text, 0);
    for (int i = 1; i < pieces.length && at >= 0; i++) {
      at = find(pieces[i], text, at, i == pieces.length - 1);
    }
    return at == text.length();
  }

  /** Where the first match of a piece ends, or -1. The last piece has to end the text. */
  private static int find(int[] piece, String text, int from, boolean last) {
    for (int start = from; ; start += Character.charCount(text.codePointAt(start))) {
      int end = endOf(piece, text, start);
      if (last ? end == text.length() : end >= 0) {
        return end;
      } else if (start == text.length()) {
        return -1;
      }
    }
  }

  private static int endOf(int[] piece, String text, int start) {
    int at = start;
    for (int wanted : piece) {
      if (at == text.length()) {
        return -1;
      }
      int found = text.codePointAt(at);
      if (wanted != found && wanted != ANY) {
        return -1;
      }
      at += Character.charCount(found);
    }
    return at;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LikePattern that && Arrays.deepEquals(pieces, that.pieces);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(pieces);
  }

  @Override
  public String toString() {
    return Failures.quoted(source);
  }
}
