package dev.sheaf.tune.internal.advice;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * All of a job's advice as arguments for {@code spark-submit}.
 *
 * @param settings the new values. The JVM options are absent where they must not be shown.
 * @param optionsKey the setting that holds the JVM options
 * @param remove the flags that must leave it, as far as they are known
 */
public record ConfLines(
    Map<String, String> settings,
    String optionsKey,
    List<String> add,
    List<String> remove,
    String note) {
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w.,:=+/@%-]+");

  static ConfLines of(Proposal proposal, JobOptions options) {
    Map<String, String> settings = new LinkedHashMap<>(proposal.settings);
    List<String> add = List.copyOf(proposal.added);
    JvmOptions kept =
        options.extra().only(word -> !proposal.dropped.contains(JvmOptions.name(word)));
    boolean visible = options.logged() && !options.extra().redacted();
    List<String> remove =
        (visible ? options.extra() : options.observed())
            .plain()
            .only(word -> proposal.dropped.contains(JvmOptions.name(word)) && !add.contains(word))
            .words();
    if (add.isEmpty()) {
      return new ConfLines(settings, options.key(), add, List.of(), "");
    }
    String note = "";
    if (options.extra().sensitive()) {
      note =
          "%s %s, so edit it by hand."
              .formatted(
                  options.key(), visible ? "may hold a secret" : "is redacted in the event log");
    } else {
      settings.put(options.key(), kept.then(new JvmOptions(add)).toString());
      if (!options.logged()) {
        note =
            "If the job already sets %s, keep its flags and put these last."
                .formatted(options.key());
      }
    }
    if (!visible && remove.isEmpty() && proposal.dropped.contains("Xmn")) {
      note += " Remove any -Xmn, NewSize, MaxNewSize or NewRatio that it holds.";
    }
    return new ConfLines(settings, options.key(), add, remove, note);
  }

  /** Whether the user must edit the JVM options, since no line gives them. */
  public boolean byHand() {
    return !add.isEmpty() && !settings.containsKey(optionsKey);
  }

  /** One {@code --conf} for each setting, quoted for a POSIX shell. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    settings.forEach((key, value) -> lines.add("--conf " + quoted(key + "=" + value)));
    return lines;
  }

  private static String quoted(String word) {
    return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
