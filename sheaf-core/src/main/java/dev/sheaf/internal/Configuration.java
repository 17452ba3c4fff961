package dev.sheaf.internal;

import dev.sheaf.internal.trust.ExpectedType;
import dev.sheaf.internal.trust.Loaders;
import dev.sheaf.internal.trust.Trust;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** The engine and settings inside a {@code Sheaf}, for use by Sheaf's other modules. */
public record Configuration(Engine engine, Trust trust, @Nullable ClassLoader loader) {
  public static Configuration of(Configured sheaf) {
    return sheaf.configuration;
  }

  /**
   * Returns the class finder for one read, which also checks that each class is trusted.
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
