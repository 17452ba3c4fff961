package dev.sheaf.cli;

import java.nio.charset.Charset;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** Converts arguments where picocli would accept a bad value, or name a Java class in its error. */
final class Arguments {
  private Arguments() {}

  /** Converts a path or, as Spark's settings do, a {@code file:} URL. */
  static Path path(String text) {
    return Path.of(text.replaceFirst("^file:(//)?(?=/)", ""));
  }

  /**
   * Validates paths after parsing, since picocli drops a converter's error for an optional
   * parameter.
   */
  static void checkPaths(CommandLine command) {
    for (ArgSpec argument : command.getParseResult().matchedArgs()) {
      if (argument.auxiliaryTypes()[0] == Path.class) {
        argument.stringValues().forEach(text -> checkPath(command, text));
      }
    }
  }

  private static void checkPath(CommandLine command, String text) {
    if (text.isEmpty()) { // An unset variable, which as a path would mean the current folder.
      throw new ParameterException(command, "A path is empty");
    } else if (text.matches("(?s)(?!file:)([a-z][a-z0-9+]+://|dbfs:/).*")) {
      throw new ParameterException(
          command, "Only local files are read: copy " + text + " to this machine first");
    }
  }

  static Charset encoding(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException("'" + name + "' is not an encoding such as windows-1252");
    }
  }
}
