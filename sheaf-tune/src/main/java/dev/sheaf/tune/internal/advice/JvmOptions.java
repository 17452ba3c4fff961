package dev.sheaf.tune.internal.advice;

import static dev.sheaf.tune.internal.Figures.UNKNOWN;

import dev.sheaf.tune.internal.Figures;
import dev.sheaf.tune.internal.Words;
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
public record JvmOptions(List<String> words) {
  static final JvmOptions NONE = new JvmOptions(List.of());

  /** Split as Spark does: at white space outside single or double quotes. */
  private static final Pattern WORD =
      Pattern.compile("(?s)(?:[^\\s'\"\\\\]++|\\\\.?|'[^']*+'?|\"(?:[^\"\\\\]++|\\\\.?)*+\"?)++");

  private static final Pattern FLAG = Pattern.compile("-XX:[+-]?(\\w+)(?:=(.*))?|-(Xm[nsx])(.*)");

  /** A flag that is a switch or a number, and so can hold no secret. */
  private static final Pattern PLAIN =
      Pattern.compile("-XX:[+-]\\w+|(?:-XX:\\w+=|-Xm[nsx])[\\d.]+[kmgtKMGT]?");

  /** Options that name only modules, or a file for the JVM to write. */
  private static final Pattern HARMLESS =
      Pattern.compile("--add-|-Xlog|-XX:(HeapDumpPath|ErrorFile)=");

  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)secret|pass(?!ive)|pwd|\\bpw\\b|token|cred|auth|private|key|licen[sc]e|signature|\\bsig=|\\bsas\\b"
              + "|\\bdsn\\b|jdbc:|webhook|redacted|\\S:[^/\\s]*@|/[^/\\s]*@|://[^\\s?]*\\?"
              + "|(?-i:(?:AKIA|ASIA)[A-Z0-9]{12})");

  /** A long run of letters and digits, such as no one types by hand. */
  private static final Pattern GENERATED = Pattern.compile("[A-Za-z0-9+]{20,}");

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
    return Figures.parseSize(flag.substring(flag.startsWith("-Xm") ? 4 : flag.indexOf('=') + 1), 1);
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

  /** Whether the options are redacted, or look as if they may hold a secret. */
  boolean sensitive() {
    return words.stream()
        .filter(word -> !PLAIN.matcher(word).matches())
        .anyMatch(JvmOptions::sensitive);
  }

  private static boolean sensitive(String word) {
    if (!Words.printable(word).equals(word)) {
      return true;
    }
    if (HARMLESS.matcher(unquoted(word)).lookingAt()) {
      return false;
    }
    return SECRET.matcher(word).find()
        || (!word.contains("=/") && !word.contains("=file:") && generated(word));
  }

  private static boolean generated(String word) {
    return GENERATED
        .matcher(word.substring(word.indexOf('=') + 1))
        .results()
        .anyMatch(run -> run.group().chars().filter(Character::isDigit).count() > 1);
  }

  boolean redacted() {
    return words.stream()
        .anyMatch(word -> word.contains("(redacted)") || word.contains("[REDACTED]"));
  }

  /** The flags that are always safe to show. */
  public JvmOptions plain() {
    return only(word -> PLAIN.matcher(word).matches());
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
