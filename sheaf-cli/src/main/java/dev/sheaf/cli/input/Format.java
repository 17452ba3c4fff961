package dev.sheaf.cli.input;

import java.util.Locale;
import java.util.Map;

/** A file format, and how Spark is told to read it once it is {@link StagedInput}. */
enum Format {
  CSV("CSV"),
  JSON("JSON"),
  PARQUET("Parquet"),
  ORC("ORC");

  private final String title;

  Format(String title) {
    this.title = title;
  }

  String sparkName() {
    return name().toLowerCase(Locale.ROOT);
  }

  Map<String, String> options() {
    return switch (this) {
      case CSV ->
          Map.of(
              "header",
              "true",
              "inferSchema",
              "true",
              "multiLine",
              "true",
              "escape",
              "\"",
              "mode",
              "FAILFAST");
      case JSON -> Map.of("mode", "FAILFAST");
      case PARQUET, ORC -> Map.of();
    };
  }

  @Override
  public String toString() {
    return title;
  }
}
