package dev.sheaf.bench;

import picocli.CommandLine.Option;

/** Which SQL expressions run, and on how many rows. */
final class QueryOptions {
  @Option(names = "--only", description = "Only the expressions whose names hold this text.")
  String only = "";

  @Option(names = "--rows", description = "Default: ${DEFAULT-VALUE}.")
  int rows;

  QueryOptions(int defaultRows) {
    rows = defaultRows;
  }

  boolean wants(String name) {
    return name.contains(only);
  }
}
