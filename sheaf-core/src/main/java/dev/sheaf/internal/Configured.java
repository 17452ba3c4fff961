package dev.sheaf.internal;

/**
 * The superclass of {@code Sheaf}. It lets other modules get the {@link Configuration} without a
 * public method on {@code Sheaf}.
 */
public abstract class Configured {
  final Configuration configuration;

  protected Configured(Configuration configuration) {
    this.configuration = configuration;
  }
}
