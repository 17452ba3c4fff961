package dev.sheaf.tune.internal.gc;

/** Why a collection ran. Only the first says that the heap was short of room. */
public enum Trigger {
  MEMORY,
  /** Class metadata or compiled code outgrew a threshold. */
  METADATA,
  /** {@code System.gc()}. */
  EXPLICIT,
  /** A heap dump, a histogram or an agent. */
  TOOL;

  static Trigger of(String cause) {
    if (cause.startsWith("System")) {
      return EXPLICIT;
    } else if (cause.startsWith("Metadata") || cause.startsWith("CodeCache")) {
      return METADATA;
    }
    boolean tool =
        cause.startsWith("Heap ")
            || cause.startsWith("Diagnostic")
            || cause.startsWith("Jvmti")
            || cause.startsWith("WhiteBox");
    return tool ? TOOL : MEMORY;
  }
}
