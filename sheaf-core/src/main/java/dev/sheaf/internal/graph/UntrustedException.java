package dev.sheaf.internal.graph;

import dev.sheaf.SheafException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Thrown when a reader does not trust a class. It can be widened to name all the untrusted classes
 * of a record.
 */
public final class UntrustedException extends SheafException {
  private static final long serialVersionUID = 1;

  final transient Class<?> type;
  private final transient Function<Collection<Class<?>>, String> wording;

  /** Takes what makes the message for any number of such classes. */
  public UntrustedException(Class<?> type, Function<Collection<Class<?>>, String> wording) {
    super(wording.apply(List.of(type)), null);
    this.type = type;
    this.wording = wording;
  }

  /** The refusal behind a failure, if that is its cause. */
  static @Nullable UntrustedException behind(Throwable failure) {
    Throwable cause = failure;
    while (cause instanceof SheafException && !(cause instanceof UntrustedException)) {
      cause = cause.getCause();
    }
    return cause instanceof UntrustedException refusal ? refusal : null;
  }

  /** An error that names other classes too, or the failure itself if there are none. */
  SheafException widen(SheafException failure, Collection<Class<?>> others) {
    Set<Class<?>> all = new LinkedHashSet<>(others);
    all.add(type);
    return all.size() == 1 ? failure : new SheafException(wording.apply(all), null);
  }
}
