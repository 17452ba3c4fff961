package dev.sheaf.cli;

import java.nio.charset.Charset;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** Turns arguments into values, where picocli's own way would take a wrong one or name a class. */
final class Arguments {
  private Arguments() {}

  /** Takes a {@code file:} URL too, as Spark's settings do. */
  static Path path(String text) {
    return Path.of(text.replaceFirst("^file:(//)?(?=/)", ""));
  }

  /** Not in {@link #path}, whose message picocli would drop for an optional parameter. */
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
