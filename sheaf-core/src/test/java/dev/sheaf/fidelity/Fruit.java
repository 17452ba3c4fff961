package dev.sheaf.fidelity;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Contents for collections: their order differs by insertion, hash, alphabet, case and length. */
final class Fruit {
  static final List<String> NAMES = List.of("pear", "fig", "Quince", "banana", "apple");

  /** Not {@code Serializable}, and its field decides the order. */
  static final class ByLength implements Comparator<String> {
    private final int sign;

    ByLength(int sign) {
      this.sign = sign;
    }

    @Override
    public int compare(String a, String b) {
      return a.length() == b.length() ? a.compareTo(b) : sign * (a.length() - b.length());
    }
  }

  private Fruit() {}

  static Comparator<String> longestFirst() {
    return new ByLength(-1);
  }

  static <C extends Collection<String>> C fill(C collection) {
    collection.addAll(NAMES);
    return collection;
  }

  static <M extends Map<? super String, ? super Integer>> M fillMap(M map) {
    NAMES.forEach(name -> map.put(name, NAMES.indexOf(name)));
    return map;
  }
}
