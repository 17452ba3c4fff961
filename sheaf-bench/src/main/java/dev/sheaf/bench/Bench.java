package dev.sheaf.bench;

import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point behind {@code sheaf-bench/run}. */
@Command(
    name = "sheaf-bench/run",
    description = "Measures Sheaf beside its peers and prints Markdown tables.",
    footer = "Arguments that start with -X, -D, -agent or -javaagent go to the measured JVM.",
    subcommands = {
      StreamsCommand.class,
      JobsCommand.class,
      BlocksCommand.class,
      PartitionsCommand.class,
      ValuesCommand.class,
      LargeCommand.class,
      TypesCommand.class,
      OutliersCommand.class,
      ColdCommand.class,
      RowsCommand.class,
      QueriesCommand.class,
      CacheCommand.class,
      EncodersCommand.class,
      ExpressionsCommand.class,
      CopyCommand.class,
      FilesCommand.class,
      ScansCommand.class,
      SourceCommand.class,
      CostsCommand.class,
      LogsCommand.class,
      AdviceCommand.class,
      SummaryCommand.class,
      ChartCommand.class
    })
public final class Bench {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Bench() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true);
  }
}
