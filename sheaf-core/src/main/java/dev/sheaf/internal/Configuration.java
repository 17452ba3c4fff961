package dev.sheaf.internal;

import dev.sheaf.internal.trust.ExpectedType;
import dev.sheaf.internal.trust.Loaders;
import dev.sheaf.internal.trust.Trust;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** What stands behind a {@code Sheaf}, for the modules that build on one. */
public record Configuration(Engine engine, Trust trust, @Nullable ClassLoader loader) {
  public static Configuration of(Configured sheaf) {
    return sheaf.configuration;
  }

  /**
   * Finds and admits the classes of one call.
   *
   * @param preferred a loader to try in place of the expected class's own
   */
  public Loaders finder(Type expected, @Nullable ClassLoader preferred) {
    return new Loaders(
        preferred != null ? preferred : ExpectedType.loaderOf(expected),
        loader,
        Thread.currentThread().getContextClassLoader(),
        trust,
        expected);
  }
}
