package dev.sheaf.cli.tune;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sheaf.cli.terminal.StatusLine;
import dev.sheaf.tune.Hints;
import dev.sheaf.tune.Progress;
import dev.sheaf.tune.Report;
import dev.sheaf.tune.Tune;
import dev.sheaf.tune.TuneException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments and steps of {@code sheaf tune}. */
@Command(
    name = "tune",
    sortOptions = false,
    description = "Find where a job loses time, from its event log and GC logs.",
    customSynopsis = {
      "sheaf tune [OPTION...] PATH... [--against PATH...]",
      "       sheaf tune --heap SIZE --cores N [OPTION...]"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  sheaf tune gc-logs/ events/app-20260101120000-0001",
      "  sheaf tune logs/ --html report.html",
      "  sheaf tune before/ --against after/",
      "  sheaf tune --heap 8g --cores 4 --block-size 256m"
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:A report was made, whatever its verdict.",
      "1:No log could be read, or the page could not be written.",
      "2:The arguments are wrong."
    })
public final class TuneCommand implements Callable<Integer> {
  private static final int SKIPPED_SHOWN = 10;

  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  @Parameters(
      paramLabel = "PATH",
      description = "GC logs, event logs and folders of them, in any mix.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--against",
      arity = "1..*",
      paramLabel = "PATH",
      description = "The logs of a later run. Shows what changed.")
  List<Path> against = new ArrayList<>();

  @Option(names = "--json", description = "Print JSON in place of the summary.")
  boolean json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a page that works offline.")
  @Nullable Path html;

  @Option(
      names = "--show-options",
      description =
          "Repeat the job's JVM options in the --conf lines even if they may hold a secret.")
  boolean showOptions;

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      description =
          "An executor's heap, such as 8g. This and the options below describe a job that has no logs, or override its logs.")
  @Nullable String heap;

  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "The tasks that an executor runs at once.")
  @Nullable Integer cores;

  @Option(
      names = "--block-size",
      paramLabel = "SIZE",
      description = "The input of one task. Default: as measured, else 128m.")
  @Nullable String blockSize;

  @Option(names = "--jdk", paramLabel = "N", description = "The executors' JDK, such as 17.")
  @Nullable Integer jdk;

  @Option(
      names = "--collector",
      paramLabel = "NAME",
      description = "G1, Parallel, Serial, CMS, ZGC or Shenandoah. Default: the JDK's own choice.")
  @Nullable String collector;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Hints hints = hints();
    checkPage();
    Report report = paths.isEmpty() ? fromArguments(() -> Tune.plan(hints)) : read(hints, err);
    List<String> skipped = report.skipped();
    skipped.stream().limit(SKIPPED_SHOWN).forEach(file -> err.println("sheaf: skipped " + file));
    if (skipped.size() > SKIPPED_SHOWN) {
      err.println(
          "sheaf: skipped " + (skipped.size() - SKIPPED_SHOWN) + " more, which --json lists");
    }
    err.flush();
    out.print(json ? report.json() : report.text());
    out.flush();
    writePage(report);
    return ExitCode.OK;
  }

  private Hints hints() {
    if (paths.isEmpty() && !against.isEmpty()) {
      throw usage("Give the earlier run's logs first: sheaf tune BEFORE --against AFTER");
    } else if (paths.isEmpty() && (heap == null || cores == null)) {
      throw usage("Give logs to read, or both --heap and --cores to plan without them");
    }
    return fromArguments(
        () ->
            new Hints(
                heap == null ? null : Hints.size(heap),
                cores,
                blockSize == null ? null : Hints.size(blockSize),
                jdk,
                collector,
                showOptions));
  }

  /** Runs a step, and reports its failure as a wrong argument. */
  private <T> T fromArguments(Supplier<T> step) {
    try {
      return step.get();
    } catch (TuneException e) {
      throw usage(String.valueOf(e.getMessage()));
    }
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  private Report read(Hints hints, PrintWriter err) {
    try (StatusLine status = new StatusLine(err)) {
      Progress progress = new ProgressLine(status, System::nanoTime);
      Report report = Tune.analyze(paths, hints, progress);
      return against.isEmpty() ? report : report.against(Tune.analyze(against, hints, progress));
    }
  }

  /**
   * Checks the {@code --html} path before a long read. {@code --html *.log} must not overwrite a
   * log.
   */
  private void checkPage() {
    if (html == null) {
      return;
    }
    Path folder = html.toAbsolutePath().getParent();
    if (Files.isDirectory(html)) {
      throw new TuneException(html + ": is a folder, but --html takes a file");
    } else if (folder != null && !Files.isDirectory(folder)) {
      throw new TuneException(html + ": its folder does not exist");
    } else if (Files.isRegularFile(html)
        && html.toFile().length() > 0
        && !html.toString().matches("(?i).*\\.html?")) {
      throw new TuneException(
          html + ": exists and is not named as a page, so --html will not replace it");
    }
  }

  private void writePage(Report report) {
    try {
      if (html != null) {
        Files.write(html, report.html().getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new TuneException(html + ": cannot be written (" + e + ")");
    }
  }
}
