package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;

import dev.sheaf.tune.internal.NanMath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A JVM's options, in order.
 *
 * @param words each as it was written, with its quotes
 */
record JvmOptions(List<String> words) {
  static final JvmOptions NONE = new JvmOptions(List.of());

  /** Split as Spark does: at white space outside single or double quotes. */
  private static final Pattern WORD =
      Pattern.compile("(?s)(?:[^\\s'\"\\\\]++|\\\\.?|'[^']*+'?|\"(?:[^\"\\\\]++|\\\\.?)*+\"?)++");

  private static final Pattern FLAG = Pattern.compile("-XX:[+-]?(\\w+)(?:=(.*))?|-(Xm[nsx])(.*)");

  static JvmOptions parse(String text) {
    return new JvmOptions(WORD.matcher(text).results().map(word -> word.group()).toList());
  }

  /** What a flag sets, such as {@code Xmn} or {@code UseG1GC}. Any other word is its own name. */
  static String name(String word) {
    Matcher flag = FLAG.matcher(unquoted(word));
    return !flag.matches() ? word : flag.group(1) != null ? flag.group(1) : flag.group(3);
  }

  private static String unquoted(String word) {
    return word.replace("\"", "").replace("'", "");
  }

  /** The flag of that name that takes effect, which is the last. */
  Optional<String> flag(String name) {
    return words.stream()
        .filter(word -> name(word).equals(name))
        .reduce((a, b) -> b)
        .map(JvmOptions::unquoted);
  }

  boolean has(List<String> names) {
    return words.stream().anyMatch(word -> names.contains(name(word)));
  }

  boolean enabled(String name) {
    return flag(name).filter(flag -> flag.startsWith("-XX:+")).isPresent();
  }

  /** A flag's number or size. */
  double value(String name) {
    return flag(name).map(JvmOptions::valueOf).orElse(UNKNOWN);
  }

  private static double valueOf(String flag) {
    return NanMath.parseSize(flag.substring(flag.startsWith("-Xm") ? 4 : flag.indexOf('=') + 1), 1);
  }

  /** Whether a flag would change nothing. */
  boolean inForce(String flag) {
    return flag(name(flag))
        .filter(set -> set.equals(flag) || valueOf(set) == valueOf(flag))
        .isPresent();
  }

  boolean logsGc() {
    return enabled("PrintGC")
        || enabled("PrintGCDetails")
        || words.stream()
            .map(JvmOptions::unquoted)
            .anyMatch(word -> word.matches("-verbose:gc|-Xloggc:.*|-Xlog(:([^:]*,)?(gc|all).*)?"));
  }

  /** Whether all of them are known to hold no secret. */
  boolean harmless() {
    return words.stream().map(JvmOptions::unquoted).allMatch(SafeOptions::option);
  }

  boolean redacted() {
    return words.stream()
        .anyMatch(word -> word.contains("(redacted)") || word.contains("[REDACTED]"));
  }

  /** The switches and sizes, which are always safe to show. */
  JvmOptions plain() {
    return only(word -> SafeOptions.tuning(unquoted(word)));
  }

  JvmOptions only(Predicate<String> test) {
    return new JvmOptions(words.stream().filter(test).toList());
  }

  JvmOptions then(JvmOptions later) {
    return new JvmOptions(Stream.concat(words.stream(), later.words.stream()).toList());
  }

  /** These options less every copy of a run of words. */
  JvmOptions without(JvmOptions run) {
    List<String> rest = new ArrayList<>(words);
    for (int at;
        !run.words.isEmpty() && (at = Collections.indexOfSubList(rest, run.words)) >= 0; ) {
      rest.subList(at, at + run.words.size()).clear();
    }
    return new JvmOptions(rest);
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
