package dev.sheaf.internal.encoding;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Invented words, some far more common than others. */
public final class Prose {
  private final Random random = new Random(1);
  private final String[] words;

  /** The words have 2 to 11 characters, drawn from {@code letters} that start at {@code first}. */
  public Prose(int vocabulary, char first, int letters) {
    words = new String[vocabulary];
    for (int i = 0; i < vocabulary; i++) {
      int length = random.nextInt(2, 12);
      words[i] = new String(random.ints(length, first, first + letters).toArray(), 0, length);
    }
  }

  public Prose(int vocabulary) {
    this(vocabulary, 'a', 26);
  }

  public String next(int count) {
    return Stream.generate(() -> words[random.nextInt(1 + random.nextInt(words.length))])
        .limit(count)
        .collect(Collectors.joining(" "));
  }
}
