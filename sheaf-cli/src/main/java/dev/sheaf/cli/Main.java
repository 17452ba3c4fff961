package dev.sheaf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.SheafException;
import dev.sheaf.cli.compare.CompareCommand;
import dev.sheaf.cli.files.CatCommand;
import dev.sheaf.cli.files.InspectCommand;
import dev.sheaf.cli.input.InputException;
import dev.sheaf.cli.tune.TuneCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.Locale;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point behind {@code ./sheaf}. Each command has a package of its own. */
@Command(
    name = "sheaf",
    description = "A columnar serializer for Java objects and Apache Spark.",
    subcommands = {CompareCommand.class, InspectCommand.class, CatCommand.class, TuneCommand.class})
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--stack-trace",
      scope = ScopeType.INHERIT,
      description = "Print the stack trace of a failure.")
  boolean stackTrace;

  private Main() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
    // Not System.out, which hides a closed pipe and may not speak UTF-8.
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    int status = commandLine().setOut(out).execute(args);
    out.flush();
    System.exit(status);
  }

  static CommandLine commandLine() {
    Main main = new Main();
    return new CommandLine(main).setExpandAtFiles(false).setExecutionExceptionHandler(main::report);
  }

  private int report(Exception failure, CommandLine command, ParseResult unused) {
    String message =
        failure instanceof InputException || failure instanceof SheafException
            ? String.valueOf(failure.getMessage())
            : ExceptionUtils.getRootCauseMessage(failure);
    command.getErr().println("sheaf: " + message.lines().findFirst().orElse(""));
    if (stackTrace) {
      failure.printStackTrace(command.getErr());
    }
    command.getErr().flush();
    return CommandLine.ExitCode.SOFTWARE;
  }
}
