package dev.sheaf.tune.internal.advice;

import dev.sheaf.tune.internal.Display;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
  /** With {@code showOptions}, the job's JVM options are repeated whatever they hold. */
  static ConfLines of(Proposal proposal, JobOptions options, boolean showOptions) {
    Map<String, String> settings = new LinkedHashMap<>(proposal.settings);
    List<String> add = List.copyOf(proposal.added);
    if (add.isEmpty()) {
      return new ConfLines(settings, options.key(), add, List.of(), "");
    }
    JvmOptions extra = options.extra();
    boolean visible = options.logged() && !extra.redacted();
    List<String> remove =
        (visible ? extra : options.observed())
            .plain()
            .only(word -> proposal.drops(word) && !add.contains(word))
            .words();
    String note = obstacle(options, showOptions);
    if (note.isEmpty()) {
      JvmOptions kept = extra.only(word -> !proposal.drops(word));
      settings.put(options.key(), kept.then(new JvmOptions(add)).toString());
    }
    if (!options.logged()) {
      note =
          "If the job already sets %s, keep its flags and put these last.".formatted(options.key());
    }
    if (!visible && remove.isEmpty() && proposal.dropped.contains("Xmn")) {
      note += " Remove any -Xmn, NewSize, MaxNewSize or NewRatio that it holds.";
    }
    return new ConfLines(settings, options.key(), add, remove, note);
  }

  /** Why no line can repeat the job's JVM options, or an empty string. */
  private static String obstacle(JobOptions options, boolean showOptions) {
    JvmOptions extra = options.extra();
    String byHand = ", so edit it by hand, and put the new flags last.";
    if (extra.redacted()) {
      return options.key() + " is redacted in the event log" + byHand;
    } else if (!Display.printable(extra.toString()).equals(extra.toString())) {
      return options.key() + " holds characters that cannot be printed" + byHand;
    } else if (showOptions || extra.harmless()) {
      return "";
    }
    return options.key()
        + " may hold a secret"
        + byHand
        + " If it holds none, --show-options prints the whole line.";
  }

  /** Whether the user must edit the JVM options by hand, since they cannot be printed. */
  private boolean byHand() {
    return !add.isEmpty() && !settings.containsKey(optionsKey);
  }

  /** The changes that the {@link #note} asks for. */
  public List<String> edits() {
    List<String> edits = new ArrayList<>();
    if (byHand()) {
      edits.add("Add:    " + String.join(" ", add));
    }
    if (!note.isEmpty() && !remove.isEmpty()) {
      edits.add("Remove: " + String.join(" ", remove));
    }
    return edits;
  }

  /** One {@code --conf} for each setting, quoted for a POSIX shell. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    settings.forEach((key, value) -> lines.add("--conf " + Display.forShell(key + "=" + value)));
    return lines;
  }
}
