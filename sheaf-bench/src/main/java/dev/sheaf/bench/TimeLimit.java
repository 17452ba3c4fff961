package dev.sheaf.bench;

import picocli.CommandLine.Option;

/** The {@code --seconds} option, for {@link InterleavedTrials#run}. */
final class TimeLimit {
  @Option(
      names = "--seconds",
      description = "Time for warm-up and measuring. Default: ${DEFAULT-VALUE}.")
  double seconds;

  TimeLimit(double byDefault) {
    seconds = byDefault;
  }
}
