package dev.sheaf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.SheafException;
import dev.sheaf.cli.compare.CompareCommand;
import dev.sheaf.cli.files.CatCommand;
import dev.sheaf.cli.files.ExplainCommand;
import dev.sheaf.cli.files.InspectCommand;
import dev.sheaf.cli.input.InputException;
import dev.sheaf.cli.terminal.StandardOutput;
import dev.sheaf.cli.tune.TuneCommand;
import dev.sheaf.tune.TuneException;
import dev.sheaf.tune.internal.Display;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the {@code sheaf} program. Each command has a package of its own. */
@Command(
    name = "sheaf",
    description = "Measure Sheaf on your data, read its files, and tune Spark jobs.",
    subcommands = {
      CompareCommand.class,
      InspectCommand.class,
      CatCommand.class,
      ExplainCommand.class,
      TuneCommand.class
    },
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  sheaf compare orders.csv",
      "  sheaf inspect orders.sheaf",
      "  sheaf tune gc-logs/",
      "  sheaf COMMAND --help"
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:Success.", "1:The command failed.", "2:The arguments are wrong."})
public final class Main {
  /** What a shell reports for a program that a closed pipe has ended. */
  private static final int CLOSED_PIPE = 141;

  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--stack-trace",
      scope = ScopeType.INHERIT,
      description = "Print the stack trace of a failure.")
  boolean stackTrace;

  private Main() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
    // Not System.out, which hides a closed pipe and may not speak UTF-8.
    StandardOutput stream = new StandardOutput();
    PrintWriter out = new PrintWriter(stream, true, UTF_8);
    CommandLine commands = commandLine().setOut(out);
    Main main = commands.getCommand();
    int status;
    try {
      status = commands.execute(args);
    } catch (Error e) { // picocli hands only exceptions to its handler.
      status = main.report(e, commands);
    }
    out.flush();
    IOException lost = stream.failure().orElse(null);
    if (lost != null && status == ExitCode.OK) {
      status =
          stream.isPipe()
              ? CLOSED_PIPE
              : main.report(
                  new SheafException("cannot write the output: " + lost.getMessage(), lost),
                  commands);
    }
    System.exit(status);
  }

  static CommandLine commandLine() {
    Main main = new Main();
    CommandLine commands =
        new CommandLine(main)
            .setExpandAtFiles(false)
            .registerConverter(Path.class, Arguments::path)
            .registerConverter(Charset.class, Arguments::encoding)
            .setExecutionStrategy(Main::execute)
            .setParameterExceptionHandler(Main::reportMisuse)
            .setExecutionExceptionHandler(
                (failure, command, unused) -> main.report(failure, command));
    // An expression may start with a minus.
    Objects.requireNonNull(commands.getSubcommands().get("explain"))
        .setUnmatchedOptionsArePositionalParams(true);
    commands
        .getCommandSpec()
        .version("sheaf " + Main.class.getPackage().getImplementationVersion());
    return commands;
  }

  @Command(
      name = "completion",
      description = "Print a script that completes commands and options in bash and zsh.",
      footerHeading = "%nExample:%n",
      footer = "  source <(sheaf completion)")
  void completion() {
    spec.commandLine().getOut().print(AutoComplete.bash(spec.name(), spec.commandLine()));
  }

  private static int execute(ParseResult parsed) {
    parsed.asCommandLineList().forEach(Arguments::checkPaths);
    return new RunLast().execute(parsed);
  }

  private static int reportMisuse(ParameterException misuse, String[] args) {
    CommandLine command = misuse.getCommandLine();
    PrintWriter err = command.getErr();
    if (args.length == 0) {
      command.usage(err);
    } else {
      String message = "sheaf: " + String.valueOf(misuse.getMessage()).replaceFirst("^Error: ", "");
      message.lines().map(Display::printable).forEach(err::println);
      UnmatchedArgumentException.printSuggestions(misuse, err);
      err.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    }
    err.flush();
    return ExitCode.USAGE;
  }

  private int report(Throwable failure, CommandLine command) {
    command
        .getErr()
        .println("sheaf: " + Display.printable(describe(failure).lines().findFirst().orElse("")));
    if (stackTrace) {
      failure.printStackTrace(command.getErr());
    }
    command.getErr().flush();
    return ExitCode.SOFTWARE;
  }

  private static String describe(Throwable failure) {
    if (ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0) {
      return "out of memory; give Java more, as in SHEAF_JAVA_OPTS=-Xmx8g";
    }
    return failure instanceof InputException
            || failure instanceof SheafException
            || failure instanceof TuneException
        ? String.valueOf(failure.getMessage())
        : ExceptionUtils.getRootCauseMessage(failure);
  }
}
